/** @import {Cell, Edge, Label, View} from './types.js' */
import { bandsAlong, encloses } from './bands.js';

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
const bandWidth = 16;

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
    const lined = view.cells.some((cell) => cell.shape === 'intersection');
    /** Lines need something to be drawn on. */
    this.surface = lined && view.background === 'plain' ? 'wood' : view.background;
    /** Whether squares fill the whole field, which then needs no frame. */
    this.tiled =
      view.cells.every((cell) => cell.shape === 'square') &&
      view.cells.length * unit * unit >= width * height;
    const squares = this.boxes.filter((_, index) => view.cells[index].shape === 'square');
    const grid = rectangle(around(squares));
    /** Whether the squares have no gaps, though there may be trays beside them. */
    this.seamless = squares.length * unit * unit >= grid.width * grid.height;
    const longest = Math.max(width, height);
    /** So that text looks as large on a board of few cells as on one of many. */
    this.labelSize =
      lined || view.edges.length > 0 ? Math.min(longest / 42, 44) : Math.min(longest / 46, 30);
    this.frame = around([this.field], this.#margin(view));
    this.edges = this.bands(view.edges);
    this.dice = hasDice ? this.#roomForDice() : null;
    const labels = view.labels.map((label) => {
      const size = label.owner === null ? 1.6 * this.labelSize : 64;
      return boxAt(this.labelAt(label), size, size);
    });
    const corners = this.edges.flatMap((band) => band.corners.map((corner) => boxAt(corner, 0, 0)));
    this.whole = around(
      [this.frame, ...labels, ...corners, ...(this.dice ? [boxAt(this.dice, unit, unit)] : [])],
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
    const inlaid = this.surface !== 'plain';
    const stays = this.flipped && (this.tiled || inlaid || label.text.length > longestEdgeLabel);
    /** @param {number} at @param {number} low @param {number} high */
    const near = (at, low, high) => {
      const beyond = Math.max(low - at, at - high);
      if (beyond <= 0) return at;
      const margin = left - this.frame.left;
      const distance =
        inlaid && beyond <= unit / 2
          ? margin - 1.05 * this.labelSize
          : margin + this.labelSize * (0.25 + (1.6 * beyond) / unit);
      return at < low !== stays ? low - distance : high + distance;
    };
    return { x: near(turned.x, left, right), y: near(turned.y, top, bottom) };
  }

  /** @param {Point} point */
  isOnFrame(point) {
    const framed = !this.hexagonal || this.surface !== 'plain';
    return framed && overlap(boxAt(point, 1, 1), this.frame);
  }

  /** Whose edge lies under it, if any. @param {Point} point */
  edgeAt(point) {
    return this.edges.find(({ corners }) => encloses(corners, point))?.owner ?? null;
  }

  /** Round hexagons they fill the notches, and are wide enough for the labels.
   * @param {Edge[]} edges */
  bands(edges) {
    const drawn = edges.filter(({ cells }) => cells.length > 0);
    const rims = drawn.map(({ cells, outward_x, outward_y }) => ({
      centres: cells.map((index) => this.slot(index)),
      outward: this.#place(outward_x, outward_y),
    }));
    const [inner, outer] = this.hexagonal ? [0, 1.18 * unit] : [unit / 2, unit / 2 + bandWidth];
    return bandsAlong(rims, inner, outer).map((corners, at) => ({
      owner: drawn[at].owner,
      corners,
    }));
  }

  /** Between the cells and the rim of the frame. @param {View} view */
  #margin(view) {
    const bands = view.edges.length > 0 ? bandWidth : 0;
    if (this.surface === 'plain') return this.hexagonal ? 0 : this.tiled ? bands : 22;
    if (this.hexagonal) return 1.4 * unit;
    return bands + this.labelSize * (view.labels.length === 0 ? 0.6 : this.tiled ? 2.1 : 1.7);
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
