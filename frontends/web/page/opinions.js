// What is known of the position that is shown, from the review and from the record.

/** @import {Cursor} from './cursor.js' */
/** @import {Game, Opinion, Path, Position, Reviewed, View} from './types.js' */

import { markFor } from './marks.js';
import { capitalised } from './phrases.js';

/** @param {Reviewed | undefined} reviewed @returns {string} empty for a sound move */
export function verdictOn(reviewed) {
  if (!reviewed || !markFor(reviewed.judgement)) return '';
  const { judgement, score, best } = reviewed;
  return `${capitalised(judgement)} (${score}). ${best.move} was best (${best.score}).`;
}

/** Of the move that is shown. @param {Cursor} cursor */
export function reviewedAt({ board, node }) {
  return node.inGame ? board.review?.moves.find(({ ply }) => ply === node.depth) : undefined;
}

/** @param {Cursor} cursor @param {Position} position @returns {Opinion | undefined} */
export function recordedOpinion(cursor, position) {
  const { board, node } = cursor;
  const scored = node.inGame ? board.review?.scores?.[node.depth - 1] : undefined;
  return position.end ?? scored ?? reviewedAt(cursor) ?? node.opinion ?? node.own_opinion;
}

/** All but a verdict from elsewhere give scores for the side that opens, as the bar does.
 * @param {Game} game @param {Cursor} cursor */
export function remarksOn(game, cursor) {
  const { verdict, comment, own_opinion: own, side } = cursor.node;
  const mover = game.sides[side]?.name;
  return [
    verdictOn(reviewedAt(cursor)) || (verdict && `${verdict} These scores are for ${mover}.`),
    comment,
    own && `${mover} rated this ${own.score} for ${game.sides[0].name}, at depth ${own.depth}.`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** @type {Record<string, string | undefined>} */
const colours = { G: 'green', R: 'red', Y: 'yellow', B: 'blue' };

/** An author's arrows and rings, such as `Gb3b7` or `Bc3:A`. @param {string[]} shapes @param {View} view
 * @returns {{path: Path, kind: string}[]} */
export function drawnShapes(shapes, view) {
  /** @param {string} name */
  const cellNamed = (name) => view.cells.findIndex((cell) => cell.name === name && name !== '');
  return shapes.flatMap((shape) => {
    const [names, label = ''] = shape.slice(1).split(':');
    const readings = [[names], ...[...names].map((_, at) => [names.slice(0, at), names.slice(at)])];
    const cells = readings
      .map((parts) => parts.map(cellNamed))
      .find((found) => !found.includes(-1));
    return cells
      ? [{ path: { cells, label, in_pairs: false }, kind: `drawn ${colours[shape[0]] ?? ''}` }]
      : [];
  });
}
