/** @import {Move, Path, View} from './types.js' */

/** @typedef {{move: Move, path: Path}} Way */

/** @param {number[]} cells @param {number[]} start */
function startsWith(cells, start) {
  return start.every((cell, at) => cells[at] === cell);
}

/** A move being entered, cell by cell, along the paths of the legal ones. */
export class Entry {
  /** @type {number[]} */
  cells = [];
  /** @type {Way[]} */
  #ways;
  #view;

  /** @param {Move[]} legal @param {View} view */
  constructor(legal, view) {
    this.#ways = legal.flatMap((move) => move.paths.map((path) => ({ move, path })));
    this.#view = view;
  }

  /** @returns {Path} */
  get path() {
    return {
      cells: this.cells,
      label: '',
      in_pairs: this.#after(this.cells)[0]?.path.in_pairs ?? false,
    };
  }

  /** The cell of the piece that is about to move. */
  get held() {
    const between = this.cells.length === 0 || (this.path.in_pairs && this.cells.length % 2 === 0);
    return between || this.next.length === 0 ? null : this.cells[this.cells.length - 1];
  }

  get next() {
    return this.#nextAfter(this.cells);
  }

  /** Where the held piece can end after more than one step. */
  get distant() {
    const { next } = this;
    const later =
      this.held === null
        ? []
        : this.#after(this.cells).flatMap(({ path }) => path.cells.slice(this.cells.length + 1));
    return [...new Set(later)].filter(
      (cell) => !next.includes(cell) && cell !== this.held && this.#routeTo(cell),
    );
  }

  /** The numbers of the dice that the steps so far have used. */
  get usedDice() {
    return this.#after(this.cells)[0]?.path.dice?.slice(0, Math.floor(this.cells.length / 2)) ?? [];
  }

  /** The moves that the cells so far spell. With no cells, these are passes. */
  get complete() {
    return this.#after(this.cells).filter(({ path }) => path.cells.length === this.cells.length);
  }

  /** Whether every move is one cell or none, as where pieces are placed. */
  get places() {
    return this.#ways.every(({ path }) => path.cells.length <= 1);
  }

  /** Moves the held piece there, or picks up the one that is there, or else lets go.
   * @param {number} cell */
  choose(cell) {
    if (this.reach(cell)) return;
    const stem = this.#withoutHeld();
    this.cells =
      stem.length < this.cells.length && this.#nextAfter(stem).includes(cell)
        ? [...stem, cell]
        : stem;
  }

  /** Whether choosing it would only pick up its piece. @param {number} cell */
  picksUp(cell) {
    if (this.held !== null && (this.next.includes(cell) || this.#routeTo(cell))) return false;
    const lifted = [...this.#withoutHeld(), cell];
    return this.#nextAfter(lifted).length > 0 && (lifted.length === 1 || this.path.in_pairs);
  }

  /** Goes on to `cell`, by several steps of the held piece if it must. @param {number} cell */
  reach(cell) {
    const route = this.next.includes(cell) ? [cell] : this.#routeTo(cell);
    if (route) this.cells = [...this.cells, ...route];
    return route !== null;
  }

  /** Lets go of a piece that has not moved yet. */
  release() {
    this.cells = this.#withoutHeld();
  }

  back() {
    const wholeStep = this.path.in_pairs && this.cells.length % 2 === 0;
    this.cells = this.cells.slice(0, wholeStep ? -2 : -1);
  }

  #withoutHeld() {
    const unmoved = this.cells.length === 1 || (this.path.in_pairs && this.cells.length % 2 === 1);
    return unmoved ? this.cells.slice(0, -1) : this.cells;
  }

  /** @param {number[]} start */
  #after(start) {
    return this.#ways.filter(({ path }) => startsWith(path.cells, start));
  }

  /** @param {number[]} start */
  #nextAfter(start) {
    return [
      ...new Set(
        this.#after(start).flatMap(({ path }) => path.cells.slice(start.length, start.length + 1)),
      ),
    ];
  }

  /** None if the routes differ in what they would do. @param {number} cell */
  #routeTo(cell) {
    if (this.held === null) return null;
    const routes = new Map();
    for (const { path } of this.#after(this.cells)) {
      const rest = path.cells.slice(this.cells.length);
      const route = rest.slice(0, rest.indexOf(cell) + 1);
      const onePiece =
        !path.in_pairs ||
        (route.length % 2 === 1 &&
          route.every((stop, at) => at % 2 === 0 || stop === route[at - 1]));
      if (route.length > 0 && onePiece) routes.set(String(route), route);
    }
    /** @type {number[][]} */
    const all = [...routes.values()];
    if (all.length === 1) return all[0];
    const { cells } = this.#view;
    const mover = cells[this.cells[0]].piece?.owner;
    const harmless = all.find((route) =>
      route.slice(0, -1).every((stop) => (cells[stop].piece?.owner ?? mover) === mover),
    );
    return (this.path.in_pairs && harmless) || null;
  }
}
