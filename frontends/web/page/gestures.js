// Mouse, touch and keys on a board, all as choices of cells.

/** @import {BoardDrawing} from './board.js' */
import { translation } from './board.js';

/**
 * @typedef {object} Hands
 * @property {(cell: number, rough?: boolean, repeated?: boolean) => void} choose a click, or the
 *   start of a drag; it is rough if made by a finger on a cell that is narrower than one, and
 *   repeated if it is the second of a double click
 * @property {(cell: number) => boolean} lifts whether choosing it would only pick up its piece
 * @property {(cell: number) => boolean} holds whether that cell's piece is the one about to move
 * @property {(cell: number | null) => void} drop the end of a drag; null is off the board
 * @property {() => void} release a second click on the piece that is held
 * @property {() => void} back
 */

/** @type {Record<string, [number, number] | undefined>} */
const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const pixelsToDrag = 5;
const pixelsOfFinger = 28;
const pixelsToSwipe = 12;
const doubleTapTime = 350;

/** @param {EventTarget | null} target */
function cellOf(target) {
  const element = target instanceof Element ? target.closest('[data-cell]') : null;
  return element ? Number(element.getAttribute('data-cell')) : null;
}

/** @param {BoardDrawing} board @param {Hands} hands */
function followPointer(board, hands) {
  /** @type {{cell: number, start: PointerEvent, wasHeld: boolean, moved: boolean} | null} */
  let press = null;
  const { element } = board;
  /** The press that has yet to count: a mouse's until its number of clicks is known, and a finger's
   * until it is lifted, as it may be the start of a swipe.
   * @type {{cell: number, event: PointerEvent} | null} */
  let pending = null;
  let lastTap = { cell: -1, time: 0 };

  /** @param {number} cell @param {PointerEvent} event @param {boolean} repeated */
  const begin = (cell, event, repeated) => {
    const wasHeld = hands.holds(cell);
    if (!wasHeld) hands.choose(cell, false, repeated);
    if (!hands.holds(cell)) return;
    press = { cell, start: event, wasHeld, moved: false };
    element.setPointerCapture(event.pointerId);
  };
  element.addEventListener('pointerdown', (event) => {
    const cell = cellOf(event.target);
    pending = null;
    if (cell === null || event.button !== 0 || !event.isPrimary) return;
    if (event.pointerType !== 'mouse' && (hands.holds(cell) || hands.lifts(cell)))
      begin(cell, event, false);
    else pending = { cell, event };
  });
  element.addEventListener('mousedown', ({ detail }) => {
    if (pending?.event.pointerType === 'mouse') begin(pending.cell, pending.event, detail > 1);
    pending = null;
  });
  element.addEventListener('pointerup', ({ x, y, timeStamp }) => {
    if (!pending) return;
    const { cell, event } = pending;
    pending = null;
    if (Math.hypot(x - event.x, y - event.y) > pixelsToSwipe) return;
    const small = board.cells[cell].getBoundingClientRect().width < pixelsOfFinger;
    const repeated = lastTap.cell === cell && timeStamp - lastTap.time < doubleTapTime;
    lastTap = { cell, time: timeStamp };
    hands.choose(cell, small && event.pointerType === 'touch', repeated);
  });
  element.addEventListener('pointercancel', () => (pending = null));

  element.addEventListener('pointermove', (event) => {
    if (!press || !event.isPrimary) return;
    if (!press.moved && Math.hypot(event.x - press.start.x, event.y - press.start.y) < pixelsToDrag)
      return;
    if (!press.moved) board.raise(press.cell);
    press.moved = true;
    const piece = board.topPiece(press.cell);
    if (piece)
      piece.style.transform = translation(
        new DOMPoint(event.x, event.y).matrixTransform(element.getScreenCTM()?.inverse()),
      );
  });
  /** @param {PointerEvent} event */
  const lift = (event) => {
    if (!press || !event.isPrimary) return;
    const { cell, wasHeld, moved } = press;
    press = null;
    if (moved) board.redraw(cell);
    if (event.type === 'pointercancel' || !hands.holds(cell)) return;
    const target = cellOf(document.elementFromPoint(event.x, event.y));
    if (moved && target !== cell) hands.drop(target);
    else if (wasHeld) hands.release();
  };
  element.addEventListener('pointerup', lift);
  element.addEventListener('pointercancel', lift);
  // A finger on a held piece drags it; anywhere else it scrolls the page.
  element.addEventListener('touchstart', (event) => press && event.preventDefault(), {
    passive: false,
  });
  element.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    hands.back();
  });
}

/** The nearest named cell that way, with a step sideways counting double.
 * @param {BoardDrawing} board @param {number} from @param {[number, number]} direction */
function neighbour(board, from, [right, down]) {
  const origin = board.layout.slot(from);
  let [best, least] = [from, Infinity];
  board.view.cells.forEach((cell, index) => {
    const { x, y } = board.layout.slot(index);
    const ahead = (x - origin.x) * right + (y - origin.y) * down;
    const cost = ahead + 2 * Math.abs((x - origin.x) * down + (y - origin.y) * right);
    if (cell.name && ahead > 1 && cost < least) [best, least] = [index, cost];
  });
  return best;
}

/** The board is one stop for Tab, and the arrows move within it.
 * @param {BoardDrawing} board @param {Hands} hands */
function followKeys(board, hands) {
  const { element } = board;
  /** @type {number | null} */
  let cursor = null;
  /** @param {number} cell */
  const focus = (cell) => {
    const earlier = board.cells[cursor ?? cell];
    board.cells[cell].tabIndex = -1;
    board.cells[cell].focus({ preventScroll: true });
    if (earlier !== board.cells[cell]) earlier?.removeAttribute('tabindex');
    cursor = cell;
  };

  element.tabIndex = 0;
  element.addEventListener('mousedown', (event) => event.preventDefault());
  element.addEventListener('focusin', (event) => {
    if (event.target === element)
      focus(
        board.cells[cursor ?? -1] ? (cursor ?? 0) : board.view.cells.findIndex((cell) => cell.name),
      );
    element.tabIndex = -1;
  });
  element.addEventListener('focusout', () => (element.tabIndex = 0));
  element.addEventListener('keydown', (event) => {
    const cell = cellOf(event.target);
    const direction = directions[event.key];
    if (cell === null) return;
    if (direction) focus(neighbour(board, cell, direction));
    else if (event.key === 'Enter' || event.key === ' ') hands.choose(cell);
    else if (event.key === 'Escape' || event.key === 'Backspace') hands.back();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  // A screen reader's activation is a click with no pointer behind it.
  element.addEventListener('click', (event) => {
    const cell = cellOf(event.target);
    if (
      cell !== null &&
      event.detail === 0 &&
      !(event instanceof PointerEvent && event.pointerType)
    )
      hands.choose(cell);
  });
}

/** @param {BoardDrawing} board @param {Hands} hands */
export function followGestures(board, hands) {
  followPointer(board, hands);
  followKeys(board, hands);
}
