/** @import {Board} from './types.js' */
/** @import {Tree, TreeNode} from './tree.js' */

import { html } from './dom.js';
import { markFor, moveMarks, symbolsOf } from './marks.js';

/**
 * What to draw, as plain data, so that a part which has not changed is known and kept.
 * @typedef {{number?: string, text: string, kind: string, label: string | null}} Entry
 * @typedef {Entry | {note: string} | {lines: Item[][]}} Item
 * @typedef {{number: number, columns: Entry[][]} | {aside: Item[]}} Block
 */

/** Lays a tree out as rows for the game's moves, with its notes and variations between them. */
class Outline {
  /** @type {{block: Block, nodes: TreeNode[]}[]} */
  parts = [];
  #judgements;

  /** @param {Tree} tree @param {Board} board */
  constructor(tree, board) {
    this.#judgements = new Map(board.review?.moves.map(({ ply, judgement }) => [ply, judgement]));
    this.#addAside([tree.root.comment], []);
    for (const node of tree.game.slice(1)) {
      // A roll goes with the move that it is for, which an opening roll may hand to the other side.
      const turn = node.by_chance
        ? (tree.game[node.depth + 1] ?? { side: board.now.mover, number: node.number })
        : node;
      this.#addToRow(node, turn.number, turn.side);
      this.#addAside([node.before, node.comment, node.after], node.up?.children.slice(1) ?? []);
    }
    this.#addAside([], tree.end.children);
  }

  /** @param {TreeNode} node @param {number} number @param {number} side */
  #addToRow(node, number, side) {
    const last = this.parts.at(-1);
    if (
      last &&
      'columns' in last.block &&
      last.block.number === number &&
      !(side === 0 && last.block.columns[1].length > 0)
    ) {
      last.block.columns[side].push(this.#entry(node));
      last.nodes.push(node);
      return;
    }
    const columns = [0, 1].map((column) => (column === side ? [this.#entry(node)] : []));
    this.parts.push({ block: { number, columns }, nodes: [node] });
  }

  /** @param {(string | undefined)[]} notes @param {TreeNode[]} variations */
  #addAside(notes, variations) {
    /** @type {TreeNode[]} */
    const nodes = [];
    /** @type {Item[]} */
    const aside = notes.flatMap((note) => (note ? [{ note }] : []));
    if (variations.length > 0)
      aside.push({ lines: variations.map((first) => this.#line(first, nodes)) });
    if (aside.length > 0) this.parts.push({ block: { aside }, nodes });
  }

  /** @param {TreeNode} first @param {TreeNode[]} nodes gets them in the order drawn @returns {Item[]} */
  #line(first, nodes) {
    /** @type {Item[]} */
    const items = [];
    /** @param {string | undefined} note */
    const addNote = (note) => note && items.push({ note });
    for (let node = first; node; node = node.children[0]) {
      addNote(node.before);
      const follows = 'text' in (items.at(-1) ?? {}) && node.up?.number === node.number;
      const number =
        follows || node.number === 0 ? '' : `${node.number}${node.side === 0 ? '.' : '…'}`;
      items.push({ ...this.#entry(node), number });
      nodes.push(node);
      addNote(node.comment);
      if (node === first) continue;
      addNote(node.after);
      const others = node.up?.children.slice(1) ?? [];
      if (others.length > 0) items.push({ lines: others.map((other) => this.#line(other, nodes)) });
    }
    addNote(first.after);
    return items;
  }

  /** @param {TreeNode} node @returns {Entry} */
  #entry(node) {
    const marks = [...(node.marks ?? [])];
    const judged = node.inGame && markFor(this.#judgements.get(node.depth) ?? '');
    if (judged && !marks.some((mark) => moveMarks.has(mark))) marks.push(judged);
    const name = marks.map((mark) => moveMarks.get(mark)?.name).find(Boolean);
    return {
      text: node.move + symbolsOf(marks),
      kind: node.illegal ? 'illegal' : node.by_chance ? 'roll' : (name?.split(' ')[0] ?? ''),
      label: name ? `${node.move}, ${name}` : null,
    };
  }
}

/** @param {Item} item @returns {(HTMLElement | string)[]} */
function drawItem(item) {
  if ('note' in item) return [html('span', { class: 'note' }, item.note), ' '];
  if ('lines' in item)
    return item.lines.map((line) => html('div', { class: 'variation' }, ...line.flatMap(drawItem)));
  const { number, text, kind, label } = item;
  const attributes = {
    type: 'button',
    class: kind || null,
    tabindex: -1,
    'aria-label': label,
    'data-number': number || null,
  };
  return [html('button', attributes, text)];
}

/** @param {Block} block */
function drawBlock(block) {
  if ('aside' in block) return html('li', { class: 'aside' }, ...block.aside.flatMap(drawItem));
  const columns = block.columns.map((entries) => html('span', {}, ...entries.flatMap(drawItem)));
  return html(
    'li',
    { class: block.number % 2 === 0 && 'even' },
    html('i', {}, String(block.number)),
    ...columns,
  );
}

/** All of a record's moves, each of which can be clicked. */
export class MoveList {
  element = html('ol', { class: 'moves', 'aria-label': 'Moves' });
  /** @type {{subject: string, element: HTMLElement, buttons: HTMLElement[]}[]} */
  #drawn = [];
  /** @type {Map<TreeNode, HTMLElement>} */
  #buttons = new Map();
  /** @type {Tree | null} */
  #tree = null;
  /** @type {HTMLElement | undefined} */
  #current;

  /** @param {(node: TreeNode) => unknown} goTo */
  constructor(goTo) {
    new ResizeObserver(() => this.#scrollToCurrent()).observe(this.element);
    this.element.addEventListener('click', ({ target }) => {
      for (const [node, button] of this.#buttons) if (button === target) goTo(node);
    });
  }

  /** @param {Tree} tree @param {Board} board @param {TreeNode} node the one that is shown */
  show(tree, board, node) {
    if (tree !== this.#tree) this.#update(new Outline(tree, board).parts);
    this.#tree = tree;
    const current = this.#buttons.get(node);
    if (current === this.#current) return;
    if (this.#current) this.#current.ariaCurrent = null;
    if (current) current.ariaCurrent = 'step';
    this.#current = current;
    this.#scrollToCurrent();
  }

  #scrollToCurrent() {
    const current = this.#current;
    const list = this.element;
    const below = current && current.getBoundingClientRect().top - list.getBoundingClientRect().top;
    if (below === undefined) list.scrollTop = 0;
    // Scrolling repaints the whole list, so a move that is well in sight is left where it is.
    else if (below < 0.1 * list.clientHeight || below > 0.8 * list.clientHeight)
      list.scrollTop += below - list.clientHeight / 2;
  }

  /** Replaces only what lies between the parts that are the same at both ends.
   * @param {Outline['parts']} parts */
  #update(parts) {
    const old = this.#drawn;
    const subjects = parts.map(({ block }) => JSON.stringify(block));
    const most = Math.min(old.length, parts.length);
    let [head, tail] = [0, 0];
    while (head < most && old[head].subject === subjects[head]) ++head;
    while (head + tail < most && old.at(-1 - tail)?.subject === subjects.at(-1 - tail)) ++tail;
    const fresh = parts.slice(head, parts.length - tail).map(({ block }, at) => {
      const element = drawBlock(block);
      return {
        subject: subjects[head + at],
        element,
        buttons: [...element.querySelectorAll('button')],
      };
    });
    const follower = old[old.length - tail]?.element ?? null;
    for (const { element } of old.slice(head, old.length - tail)) element.remove();
    for (const { element } of fresh) this.element.insertBefore(element, follower);
    this.#drawn = [...old.slice(0, head), ...fresh, ...old.slice(old.length - tail)];
    this.#buttons = new Map(
      parts.flatMap(({ nodes }, part) =>
        nodes.map((node, at) => [node, this.#drawn[part].buttons[at]]),
      ),
    );
  }
}
