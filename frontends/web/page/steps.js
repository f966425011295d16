// What a path does to a view, as far as that can be told without the rules.

/** @import {Path, Piece, Stack, View} from './types.js' */

/** @param {Piece | null} one @param {Piece | null} other */
export function samePiece(one, other) {
  return (
    one?.owner === other?.owner && one?.kind === other?.kind && one?.letters === other?.letters
  );
}

/** @param {Stack} one @param {Stack} other */
export function sameStack(one, other) {
  return one.count === other.count && samePiece(one.piece, other.piece);
}

/** The cells of each step of a turn; other moves are one step. @param {Path} path */
export function stepsOf({ cells, step_lengths }) {
  let at = 0;
  return step_lengths?.length
    ? step_lengths.map((length) => cells.slice(at, (at += length)))
    : [cells];
}

/** The path of a turn, from those of its steps. @param {number[][]} steps @returns {Path} */
export function joinedPath(steps) {
  const step_lengths = steps.map((cells) => cells.length);
  return { cells: steps.flat(), label: '', in_pairs: false, step_lengths };
}

/** The cells that each moving piece visits. @param {Path} path @returns {number[][]} */
export function journeysOf(path) {
  const { cells, in_pairs } = path;
  if (!in_pairs) return stepsOf(path).filter((step) => step.length > 0);
  /** @type {number[][]} */
  const journeys = [];
  for (let at = 0; at + 1 < cells.length; at += 2) {
    const begun = journeys.find((journey) => journey.at(-1) === cells[at]);
    if (begun) begun.push(cells[at + 1]);
    else journeys.push([cells[at], cells[at + 1]]);
  }
  return journeys;
}

/** The view once the pieces have made the path's steps. @param {View} view @param {Path} path */
export function afterSteps(view, path) {
  const cells = view.cells.map((cell) => ({ ...cell, alert: false }));
  for (let at = 0; at + 1 < path.cells.length; at += path.in_pairs ? 2 : 1) {
    const [from, to] = [cells[path.cells[at]], cells[path.cells[at + 1]]];
    const piece = from.piece;
    // Only the rules know what becomes of two different pieces of one side on a cell.
    if (!piece || (to.piece?.owner === piece.owner && !samePiece(to.piece, piece))) break;
    if (to.piece && !samePiece(to.piece, piece)) {
      const owner = to.piece.owner;
      const prison = cells.find((cell) => owner !== null && cell.prison_of === owner);
      if (prison) Object.assign(prison, { piece: to.piece, count: prison.count + to.count });
      to.count = 0;
    }
    if (--from.count === 0) from.piece = null;
    to.piece = piece;
    ++to.count;
  }
  const tallies = view.tallies.map((tally) => {
    if (tally.per_piece.length === 0) return tally;
    const parts = cells.map(({ piece, count }, at) =>
      piece?.owner === tally.owner ? count * (tally.per_piece[at] ?? 0) : 0,
    );
    return { ...tally, value: parts.reduce((sum, part) => sum + part, 0) };
  });
  return { ...view, cells, tallies };
}

/**
 * How the pieces that are new in `after` got there: along `path` where that fits, else from a cell
 * that has lost such a piece, else from nowhere. `gone` is those that went nowhere.
 * @param {View} before @param {View} after @param {Path | null} path
 */
export function explainChange(before, after, path) {
  /** @param {View} view @param {View} other */
  const surplus = (view, other) =>
    view.cells.map((cell, index) =>
      Math.max(
        cell.count -
          (samePiece(cell.piece, other.cells[index].piece) ? other.cells[index].count : 0),
        0,
      ),
    );
  const [lost, gained] = [surplus(before, after), surplus(after, before)];
  /** @type {number[][]} */
  const journeys = [];
  /** @param {number[]} journey */
  const take = (journey) => {
    const [from, to] = [journey[0], journey[journey.length - 1]];
    const fits =
      from === to
        ? journey.length > 2 && after.cells[to].piece !== null
        : lost[from] > 0 && gained[to] > 0;
    if (!fits || before.cells[from].piece?.owner !== after.cells[to].piece?.owner) return false;
    if (from !== to) [lost[from], gained[to]] = [lost[from] - 1, gained[to] - 1];
    journeys.push(journey);
    return true;
  };

  if (path) journeysOf(path).forEach(take);
  gained.forEach((_, to) => {
    // Two cells that have both changed hands have more likely turned over than traded pieces.
    const source = () =>
      lost.findIndex(
        (count, from) =>
          count > 0 &&
          samePiece(before.cells[from].piece, after.cells[to].piece) &&
          !(gained[from] > 0 && lost[to] > 0),
      );
    while (gained[to] > 0 && source() >= 0) take([source(), to]);
  });
  /** @param {number[]} counts */
  const left = (counts) => counts.flatMap((count, index) => (count > 0 ? [index] : []));
  return { journeys, appeared: left(gained), gone: left(lost) };
}

/** Each die as often as it is played, and whether that has been done.
 * @param {View} view @param {number[]} used */
export function diceOf({ dice, plays_per_die }, used) {
  const unmatched = [...used];
  return dice
    .flatMap((value) => Array(plays_per_die).fill(value))
    .map((value) => {
      const at = unmatched.indexOf(value);
      if (at >= 0) unmatched.splice(at, 1);
      return { value, used: at >= 0 };
    });
}
