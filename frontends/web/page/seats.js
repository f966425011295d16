/** @import {Cursor} from './cursor.js' */
/** @import {Game, Player, Side, View, Viewer} from './types.js' */
import { fill, html, setText } from './dom.js';
import { pieceIcon } from './figures.js';
import { capitalised } from './phrases.js';
import { tallyElements } from './tallies.js';
import { clockAt } from './tree.js';

/** The name that a record has for a person who gave none, or for a level, as people would say it.
 * @param {string} name @param {boolean} isPerson */
export function spokenName(name, isPerson) {
  if (isPerson) return name === 'human' ? 'You' : name;
  const level = /^C(\d+)$/.exec(name);
  return level ? `Computer, level ${level[1]}` : name;
}

/** @param {Game} game @param {number} side */
export function sideChip(game, side) {
  // Where all pieces look alike, their art is what tells the sides apart.
  const piece = {
    owner: /** @type {Side} */ (side),
    kind: game.art[0]?.kind,
    letters: '',
    glyph: '',
  };
  return html(
    'span',
    {
      class: `chip ${game.sides[side].tone} ${game.art.length === 1 ? 'art' : ''}`,
      'aria-hidden': 'true',
    },
    game.art.length === 1 && pieceIcon(game, piece),
  );
}

/** @param {number} seconds */
function clockFace(seconds) {
  const whole = Math.floor(seconds);
  /** @param {number} count */
  const padded = (count) => String(count % 60).padStart(2, '0');
  const minutes = Math.floor(whole / 60);
  const face = `${minutes >= 60 ? `${Math.floor(minutes / 60)}:${padded(minutes)}` : minutes}:${padded(whole)}`;
  return seconds < 10 ? `${face}.${Math.floor(seconds * 10) % 10}` : face;
}

/** One side's name, tallies and clock, beside the board. */
export class Seat {
  #who = html('span', { class: 'who' });
  #tallies = html('span', { class: 'tallies' });
  #clock = html('span', { class: 'clock', role: 'timer' });
  /** @type {Player['clock']} */
  #reading = null;
  #readAt = 0;
  element = html('div', { class: 'seat' }, this.#who, this.#tallies, this.#clock);

  /** @param {Game} game @param {Cursor} cursor @param {Side} side @param {number} readAt
   * @param {Viewer} viewer */
  show(game, cursor, side, readAt, viewer) {
    const { board } = cursor;
    const player = board.players[side];
    const sideName = game.sides[side].name;
    const isYou =
      viewer.seat === undefined ? board.players[1 - side].type !== 'human' : viewer.seat === side;
    const isNameless = player.name === '?' || (player.name === 'human' && !isYou);
    const name = isNameless ? '' : spokenName(player.name, player.type !== 'computer');
    fill(
      this.#who,
      sideChip(game, side),
      html('b', { title: name }, name || capitalised(sideName)),
      name !== '' && html('small', {}, sideName),
    );
    this.element.classList.toggle('to-move', cursor.isInPlay && board.now.mover === side);
    this.#clock.ariaLabel = `${sideName}'s clock`;
    const isCurrent = cursor.isInPlay || (cursor.isAtEnd && player.clock);
    const recorded = isCurrent ? null : clockAt(cursor.node, side);
    this.#reading = isCurrent
      ? player.clock
      : recorded === null
        ? null
        : { seconds: recorded, running: false };
    this.#readAt = readAt;
    this.tick();
  }

  /** @param {View} view @param {Side} side */
  showTallies(view, side) {
    fill(this.#tallies, ...tallyElements(view, side));
  }

  tick() {
    const reading = this.#reading;
    this.#clock.hidden = !reading;
    if (!reading) return;
    const left = Math.max(
      reading.seconds - (reading.running ? (performance.now() - this.#readAt) / 1000 : 0),
      0,
    );
    setText(this.#clock, clockFace(left));
    this.#clock.classList.toggle('low', left < 10);
  }

  /** The server's clocks stand still while it is away. */
  pause() {
    this.#reading = this.#reading && { ...this.#reading, running: false };
  }
}
