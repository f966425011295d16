// What the headline beside the board says.

/** @import {Cursor} from './cursor.js' */
/** @import {Game, Move, Position, Side} from './types.js' */

import { capitalised } from './phrases.js';

/** @param {Move} move */
function isPass({ paths }) {
  return paths.every(({ cells, label }) => cells.length === 0 && !label);
}

/** @param {Game} game @param {Cursor} cursor */
function holdUp(game, { board }) {
  const awaited = game.sides.filter((_, side) => board.guests?.awaited[side]);
  if (awaited.length > 0)
    return `Waiting for ${awaited.map(({ name }) => name).join(' and ')} to join`;
  return board.paused ? 'Paused' : '';
}

/**
 * @param {Game} game @param {Cursor} cursor @param {Position} position the one that is shown
 * @param {number[]} dice that are left to play @param {Side | null | undefined} seat a guest's
 */
export function statusOf(game, cursor, position, dice, seat) {
  const { board } = cursor;
  if (board.reason && (cursor.isAtEnd || cursor.isInPlay)) return capitalised(board.reason);
  const held = holdUp(game, cursor);
  if (held) return held;
  const { mover } = cursor.isInPlay ? board.now : position;
  const side = game.sides[mover].name;
  const listed =
    dice.length > 2 ? `${dice.slice(0, -1).join(', ')} and ${dice.at(-1)}` : dice.join(' and ');
  const roll = dice.length > 0 && (cursor.isLive || !cursor.isInPlay) ? ` with ${listed}` : '';
  if (!cursor.isInPlay) {
    if (position.end) return 'This line ends the game';
    return position.by_chance ? `${side} to roll` : `${side} to move${roll}`;
  }
  if (board.players[mover].type !== 'human') return `${side} is thinking…`;
  const isYours = seat === undefined ? board.players[1 - mover].type !== 'human' : seat === mover;
  return isYours ? `Your move${roll}` : `${side} to move${roll}`;
}

/** What a newcomer could miss on the board itself.
 * @param {Game} game @param {Position} position @param {Move[]} choices of a person at this page */
export function noticeOf(game, position, choices) {
  const { last, mover } = position;
  if (choices.length === 1 && isPass(choices[0]))
    return `${game.sides[mover].name} has no move, and must pass.`;
  if (!last || position.end || last.paths.some(({ cells }) => cells.length > 0)) return '';
  return `${game.sides[last.side].name} ${isPass(last) ? 'passed' : `played ${last.move}`}.`;
}

/** Empty where the end of the game is shown. @param {Cursor} cursor */
export function whereaboutsOf({ node, isAtEnd, board }) {
  if (!node.inGame) return 'You are looking at a variation.';
  return isAtEnd || board.study ? '' : 'You are looking at an earlier move.';
}
