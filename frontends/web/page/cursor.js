/** @import {BoardLine} from './api.js' */
/** @import {Board, Position} from './types.js' */
/** @import {TreeNode} from './tree.js' */

import { toast } from './dom.js';
import { sentence } from './phrases.js';
import { pathTo, Tree } from './tree.js';

const mostKept = 300;

/** Where in a record a tab is looking. It moves at once, and the position follows from the server. */
export class Cursor {
  #line;
  #onChange;
  /** By their paths. @type {Map<string, Position>} */
  #positions = new Map();
  #fetching = false;
  /** The path whose position could not be had. */
  #refused = '';

  /** @param {BoardLine} line @param {Board} board @param {string[] | null} at
   * @param {() => void} onChange */
  constructor(line, board, at, onChange) {
    this.#line = line;
    this.#onChange = onChange;
    this.board = board;
    this.tree = new Tree(board.tree);
    this.node = at ? this.tree.find(at) : this.tree.end;
  }

  get at() {
    return pathTo(this.node);
  }

  get isAtEnd() {
    return this.node === this.tree.end;
  }

  get isInPlay() {
    return this.board.result === '*' && !this.board.study;
  }

  /** Whether a move here would be one of the game. */
  get isLive() {
    return this.isInPlay && this.isAtEnd;
  }

  /** Null until it has come. */
  get position() {
    if (this.isLive) return this.board.now;
    const known = this.#positions.get(JSON.stringify(this.at));
    if (!known) this.#fetch();
    return known ?? (this.isAtEnd ? this.board.now : null);
  }

  /** At the end of a game in play, it stays with the end. @param {Board} board */
  follow(board) {
    const at = this.isLive ? null : this.at;
    this.board = board;
    this.tree = new Tree(board.tree);
    this.node = at ? this.tree.find(at) : this.tree.end;
    this.#refused = '';
  }

  /** @param {TreeNode} node */
  goTo(node) {
    if (node.illegal)
      return toast(`${node.move} cannot be played there, and is kept as it was written.`);
    this.node = node;
    this.#refused = '';
    this.#onChange();
  }

  /** @param {string[]} at @param {Position} position */
  keep(at, position) {
    if (this.#positions.size >= mostKept) this.#positions.clear();
    this.#positions.set(JSON.stringify(at), position);
  }

  // One at a time: by when it has come, the cursor may have gone on by many moves.
  async #fetch() {
    const { at } = this;
    if (this.#fetching || this.#refused === JSON.stringify(at)) return;
    this.#fetching = true;
    try {
      this.keep(at, await this.#line.post('position', { at }));
    } catch (error) {
      this.#refused = JSON.stringify(at);
      toast(sentence(error));
    }
    this.#fetching = false;
    this.#onChange();
  }
}
