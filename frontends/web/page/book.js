/** @import {BookMove} from './types.js' */

import { button, html, redraw } from './dom.js';

const mostShown = 8;

/** The opening book's moves in the position that is shown. */
export class Book {
  #play;
  element = html('div', { class: 'book', role: 'group', 'aria-label': 'Book moves' });

  /** @param {(token: string) => unknown} play */
  constructor(play) {
    this.#play = play;
  }

  /** @param {BookMove[]} moves @param {boolean} playable */
  show(moves, playable) {
    this.element.hidden = moves.length === 0;
    redraw(this.element, [moves, playable], () => [
      html('b', {}, 'Book'),
      ...moves
        .slice(0, mostShown)
        .map(({ move, token, share, opening }) =>
          button(
            { title: opening || null, disabled: !playable },
            () => this.#play(token),
            move,
            html('small', {}, `${Math.max(Math.round(100 * share), 1)}%`),
          ),
        ),
    ]);
  }
}
