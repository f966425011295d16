/** @import {Board} from './types.js' */
import { button, fill, html } from './dom.js';
import { icon } from './icons.js';

/** @type {Record<string, string | undefined>} */
export const glyphs = { inaccuracy: '?!', mistake: '?', blunder: '??' };

/** The move list, and the buttons that step through it. */
export class History {
  #list = html('ol', { class: 'moves', 'aria-label': 'Moves' });
  /** By ply, from 1. @type {HTMLButtonElement[]} */
  #entries = [];
  #listed = '';
  #ply = 0;
  #goTo;
  #steppers;

  /** @param {(ply: number) => unknown} goTo @param {HTMLElement} extra goes beside the buttons */
  constructor(goTo, extra) {
    this.#goTo = goTo;
    new ResizeObserver(() => this.#scrollToCurrent()).observe(this.#list);
    /** @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => number} target */
    const stepper = (name, label, target) =>
      button(
        { class: 'quiet', 'aria-label': label, title: label },
        () => goTo(target()),
        icon(name),
      );
    this.#steppers = [
      stepper('first', 'Start of the game', () => 0),
      stepper('back', 'Previous move', () => this.#ply - 1),
      stepper('forward', 'Next move', () => this.#ply + 1),
      stepper('last', 'Latest move', () => Infinity),
    ];
    this.element = html(
      'div',
      { class: 'history' },
      this.#list,
      html('div', { class: 'steppers' }, extra, ...this.#steppers),
    );
  }

  /** @param {string} key @returns {boolean} whether it steps */
  press(key) {
    const stepper = this.#steppers[['Home', 'ArrowLeft', 'ArrowRight', 'End'].indexOf(key)];
    stepper?.click();
    return stepper !== undefined;
  }

  /** @param {Board} board @param {number} ply the one that is shown */
  show(board, ply) {
    const listed = JSON.stringify([
      board.moves.map(({ move }) => move),
      board.review?.moves.length,
    ]);
    const changed = listed !== this.#listed || ply !== this.#ply;
    if (listed !== this.#listed) this.#rebuild(board);
    this.#listed = listed;
    this.#ply = ply;
    this.#steppers.forEach(
      (stepper, at) => (stepper.disabled = ply === (at < 2 ? 0 : board.moves.length)),
    );
    if (!changed) return;
    for (const entry of this.#list.querySelectorAll('[aria-current]')) entry.ariaCurrent = null;
    const current = this.#entries[ply];
    if (current) current.ariaCurrent = 'step';
    this.#scrollToCurrent();
  }

  #scrollToCurrent() {
    const current = this.#entries[this.#ply];
    this.#list.scrollTop = current ? current.offsetTop - this.#list.clientHeight / 2 : 0;
  }

  /** @param {Board} board */
  #rebuild(board) {
    const judgements = new Map(board.review?.moves.map(({ ply, judgement }) => [ply, judgement]));
    /** @type {Map<number, HTMLElement[]>} */
    const rows = new Map();
    this.#entries = [];
    board.moves.forEach(({ move, side, number, by_chance }, index) => {
      const judgement = judgements.get(index + 1) ?? '';
      const glyph = glyphs[judgement];
      const attributes = {
        class: by_chance ? 'roll' : judgement,
        tabindex: -1,
        'aria-label': glyph ? `${move}, ${judgement}` : null,
      };
      const entry = button(attributes, () => this.#goTo(index + 1), move + (glyph ?? ''));
      // A roll goes with the move that it is for, which an opening roll may hand to the other side.
      const turn = by_chance
        ? (board.moves[index + 1] ?? { side: board.now.mover, number })
        : { side, number };
      const row = rows.get(turn.number) ?? [html('span'), html('span')];
      rows.set(turn.number, row);
      row[turn.side].append(entry);
      this.#entries[index + 1] = entry;
    });
    fill(
      this.#list,
      ...[...rows].map(([number, columns]) =>
        html('li', {}, html('i', {}, String(number)), ...columns),
      ),
    );
  }
}
