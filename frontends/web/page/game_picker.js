/** @import {Heading} from './types.js' */

import { fill, html } from './dom.js';
import { counted, typeset } from './phrases.js';

const mostListed = 50;

/** Chooses one of a file's games, of which there may be very many. */
export class GamePicker {
  /** @type {{number: number, players: string, rest: string, words: string}[]} */
  #games = [];
  #search = html('input', {
    type: 'search',
    'aria-label': 'Find a game',
    placeholder: 'Find by name, event, date or number',
  });
  #list = html('div', { class: 'picker', role: 'radiogroup', 'aria-label': 'Games of the file' });
  #count = html('small', { role: 'status' });
  element = html('div', { class: 'stack', hidden: true }, this.#search, this.#list, this.#count);
  /** From 1. */
  number = 1;

  /** @param {() => void} onPick */
  constructor(onPick) {
    this.#search.addEventListener('input', () => this.#draw());
    this.#search.addEventListener(
      'keydown',
      (event) => event.key === 'Enter' && event.preventDefault(),
    );
    this.#list.addEventListener('change', ({ target }) => {
      this.number = Number(/** @type {HTMLInputElement} */ (target).value);
      onPick();
    });
  }

  get size() {
    return this.#games.length;
  }

  /** @param {Heading[]} headings */
  offer(headings) {
    this.#games = headings.map(({ players, event, date, result }, at) => {
      const rest = [result === '*' ? 'Unfinished' : typeset(result), event, date]
        .filter(Boolean)
        .join(' · ');
      return {
        number: at + 1,
        players: players.join(' – '),
        rest,
        words: `${players} ${rest} ${result}`.toLowerCase(),
      };
    });
    this.number = 1;
    this.#search.value = '';
    this.#search.hidden = headings.length < 6;
    this.element.hidden = headings.length < 2;
    this.#draw();
  }

  #draw() {
    const wanted = this.#search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const numbered = this.#games[Number(this.#search.value) - 1];
    const found = this.#games.filter(
      (game) => game !== numbered && wanted.every((word) => game.words.includes(word)),
    );
    if (numbered) found.unshift(numbered);
    fill(
      this.#list,
      ...found.slice(0, mostListed).map(({ number, players, rest }) =>
        html(
          'label',
          {},
          html('input', {
            type: 'radio',
            name: 'game',
            value: number,
            checked: number === this.number,
          }),
          html('span', {}, html('b', {}, `${number}. ${players}`), html('small', {}, rest)),
        ),
      ),
    );
    this.#count.textContent =
      found.length > mostListed
        ? `The first ${mostListed} of ${counted(found.length, 'game')}`
        : counted(found.length, 'game');
  }
}
