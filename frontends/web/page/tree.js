/** @import {TreeJson, TreeMove} from './types.js' */

/**
 * A move of a record, or its start.
 * @typedef {TreeMove & {up: TreeNode | null, children: TreeNode[], depth: number, inGame: boolean}} TreeNode
 */

/** How a request spells the node's move. @param {TreeNode} node */
function spelling(node) {
  return node.text ?? node.move;
}

/** The moves that lead to a node, which is how requests name it. @param {TreeNode} node */
export function pathTo(node) {
  const path = [];
  for (let step = node; step.up; step = step.up) path.push(spelling(step));
  return path.reverse();
}

/** A record's moves with all their variations. */
export class Tree {
  /** The game itself, by ply. @type {TreeNode[]} */
  game = [];

  /** @param {TreeJson} json */
  constructor(json) {
    /** @type {TreeNode[]} */
    const nodes = [];
    for (const move of json.nodes) {
      const up = nodes[move.parent] ?? null;
      const node = { ...move, up, children: [], depth: up ? up.depth + 1 : 0, inGame: false };
      up?.children.push(node);
      nodes.push(node);
    }
    this.root = nodes[0];
    this.end = nodes[json.end];
    for (let node = /** @type {TreeNode | null} */ (this.end); node; node = node.up) {
      node.inGame = true;
      this.game.push(node);
    }
    this.game.reverse();
  }

  /** The last node of that path which the tree still has. @param {string[]} path */
  find(path) {
    let node = this.root;
    for (const text of path) {
      const next = node.children.find((child) => spelling(child) === text);
      if (!next) break;
      node = next;
    }
    return node;
  }
}

/** @param {TreeNode} node */
export function tipOf(node) {
  let tip = node;
  while (tip.children.length > 0) tip = tip.children[0];
  return tip;
}

/** The first move of the line above or below, at the last place where the node's line forked.
 * @param {TreeNode} node @param {-1 | 1} way */
export function neighbourLine(node, way) {
  for (let step = node; step.up; step = step.up) {
    const siblings = step.up.children;
    if (siblings.length > 1 && (step === node || !step.inGame))
      return siblings[siblings.indexOf(step) + way] ?? node;
  }
  return node;
}

/** The time that a side had left at that point, if the record says. @param {TreeNode} node @param {number} side */
export function clockAt(node, side) {
  for (let step = node; step.up; step = step.up) {
    if (step.side === side && !step.by_chance) return step.clock ?? null;
  }
  return null;
}
