/** @import {Cell, Label, View} from './types.js' */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 */

/** A cell's width in the drawing. */
export const unit = 100;
/** How many pieces a point shows, and so its length in cells. */
export const pointLength = 5;
const hexagonPitch = Math.sqrt(3) / 2;
const longestEdgeLabel = 4;

/** @param {Cell} cell */
export function isPoint(cell) {
  return cell.shape === 'point_up' || cell.shape === 'point_down';
}

/** @param {Box[]} boxes @param {number} margin @returns {Box} */
function around(boxes, margin = 0) {
  if (boxes.length === 0) return { left: 0, top: 0, right: unit, bottom: unit };
  return {
    left: Math.min(...boxes.map((box) => box.left)) - margin,
    top: Math.min(...boxes.map((box) => box.top)) - margin,
    right: Math.max(...boxes.map((box) => box.right)) + margin,
    bottom: Math.max(...boxes.map((box) => box.bottom)) + margin,
  };
}

/** @param {Point} centre @param {number} across @param {number} down @returns {Box} */
function boxAt({ x, y }, across, down) {
  return { left: x - across / 2, top: y - down / 2, right: x + across / 2, bottom: y + down / 2 };
}

/** @param {Box} one @param {Box} other */
function overlap(one, other) {
  return (
    one.left < other.right &&
    other.left < one.right &&
    one.top < other.bottom &&
    other.top < one.bottom
  );
}

/** @param {Box} box */
export function rectangle({ left, top, right, bottom }) {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Where everything of a view goes in the drawing. It holds for every position of a game. */
export class Layout {
  /** @param {View} view @param {boolean} flipped @param {boolean} hasDice */
  constructor(view, flipped, hasDice) {
    this.cells = view.cells;
    this.flipped = flipped;
    this.hexagonal = view.cells.some((cell) => cell.shape === 'hexagon');
    this.boxes = view.cells.map((cell, index) =>
      around(
        [0, pointLength - 1].map((slot) =>
          boxAt(
            this.slot(index, slot),
            unit,
            cell.shape === 'hexagon' ? unit / hexagonPitch : unit,
          ),
        ),
      ),
    );
    this.field = around(this.boxes);
    const { width, height } = rectangle(this.field);
    /** Whether squares fill the whole field, which then needs no frame. */
    this.tiled =
      view.cells.every((cell) => cell.shape === 'square') &&
      view.cells.length * unit * unit >= width * height;
    this.frame = around([this.field], this.tiled || this.hexagonal ? 0 : 22);
    /** So that text looks as large on a board of few cells as on one of many. */
    this.labelSize = Math.min(Math.max(width, height) / 46, 30);
    this.dice = hasDice ? this.#roomForDice() : null;
    const labels = view.labels.map((label) => {
      const size = label.owner === null ? 1.6 * this.labelSize : 64;
      return boxAt(this.labelAt(label), size, size);
    });
    this.whole = around(
      [this.frame, ...labels, ...(this.dice ? [boxAt(this.dice, unit, unit)] : [])],
      3,
    );
  }

  /** The centre of a cell's nth piece. @param {number} index @param {number} slot */
  slot(index, slot = 0) {
    const cell = this.cells[index];
    const rise = isPoint(cell) ? Math.min(slot, pointLength - 1) : 0;
    return this.#place(cell.x, cell.y + (cell.shape === 'point_up' ? -rise : rise));
  }

  /** Labels beside the cells come closer than a whole cell, to leave the board more room.
   * @param {Label} label @returns {Point} */
  labelAt(label) {
    const turned = this.#place(label.x, label.y);
    if (this.hexagonal) return turned;
    const { left, top, right, bottom } = this.field;
    const stays = this.flipped && (this.tiled || label.text.length > longestEdgeLabel);
    /** @param {number} at @param {number} low @param {number} high */
    const near = (at, low, high) => {
      const beyond = Math.max(low - at, at - high);
      if (beyond <= 0) return at;
      const distance = left - this.frame.left + this.labelSize * (0.25 + (1.6 * beyond) / unit);
      return at < low !== stays ? low - distance : high + distance;
    };
    return { x: near(turned.x, left, right), y: near(turned.y, top, bottom) };
  }

  /** @param {Point} point */
  isOnFrame(point) {
    return !this.hexagonal && overlap(boxAt(point, 1, 1), this.frame);
  }

  /** @param {number} x @param {number} y @returns {Point} */
  #place(x, y) {
    const scale = this.flipped ? -unit : unit;
    return { x: x * scale, y: y * scale * (this.hexagonal ? hexagonPitch : 1) };
  }

  /** In the right half of a free middle row, or else below the board. @returns {Point} */
  #roomForDice() {
    const { left, top, right, bottom } = this.field;
    const points = around(this.boxes.filter((_, index) => isPoint(this.cells[index])));
    const middle = { x: points.right - 0.23 * (points.right - points.left), y: (top + bottom) / 2 };
    const free =
      this.cells.some(isPoint) &&
      !this.boxes.some((box) => overlap(box, boxAt(middle, 2 * unit, 0.9 * unit)));
    return free ? middle : { x: (left + right) / 2, y: this.frame.bottom + 1.1 * unit };
  }
}
