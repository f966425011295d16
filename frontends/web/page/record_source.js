/** @import {Game, KeptFile} from './types.js' */

import { request, upload } from './api.js';
import { html } from './dom.js';
import { field } from './fields.js';
import { GamePicker } from './game_picker.js';

const largestFile = 32 << 20;
const longestText = 200_000; // with its escapes, it must fit a request

/** A record that is pasted or opened as a file, and the choice of one of its games. */
export class RecordSource {
  #game;
  #onChange;
  #text = html('textarea', { class: 'code', rows: 5, spellcheck: 'false' });
  #input = html('input', { type: 'file' });
  #name = html('p', { class: 'lead', role: 'status' });
  #picker = new GamePicker(() => this.#onChange(Promise.resolve()));
  #loads = 0;
  /** @type {KeptFile | null} */
  file = null;

  /** @param {Game} game @param {(loading: Promise<void>) => void} onChange */
  constructor(game, onChange) {
    this.#game = game;
    this.#onChange = onChange;
    this.element = html(
      'div',
      { class: 'stack', hidden: true },
      field('Open a file', this.#input),
      this.#name,
      field('Or paste a record', this.#text),
      this.#picker.element,
    );
    this.#text.addEventListener('input', () => this.paste(this.#text.value));
    this.#input.addEventListener('change', () => {
      const file = this.#input.files?.[0];
      if (file) this.#load(file.name, () => this.#upload(file));
    });
  }

  get isEmpty() {
    return !this.file && this.#text.value.trim() === '';
  }

  /** @param {string} text */
  paste(text) {
    this.#input.value = '';
    if (text.length > longestText)
      return this.#load('the text', () => this.#upload(new File([text], 'Pasted games')));
    if (this.#text.value !== text) this.#text.value = text;
    this.#load('', async () =>
      text.trim()
        ? request('POST', `games/${this.#game.name}/headings`, { record: text })
        : { games: [] },
    );
  }

  /** One that the server has kept. @param {string} id */
  reopen(id) {
    this.#load('the file', () => request('GET', `files/${id}`));
  }

  /** The keys that name the game in a request. */
  value() {
    const { number } = this.#picker;
    return this.file ? { file: this.file.id, number } : { record: this.#text.value, number };
  }

  /** Several pasted games become a file, so that the others can be found again. */
  async keep() {
    if (!this.file && this.#picker.size > 1)
      this.file = await this.#upload(new File([this.#text.value], 'Pasted games'));
    return this.#picker.size > 1 ? this.file : null;
  }

  /** @param {File} file */
  async #upload(file) {
    if (file.size > largestFile) throw new Error(`${file.name} is larger than 32 MiB; split it`);
    return upload(this.#game.name, file);
  }

  /** @param {string} name of a file; empty for a text @param {() => Promise<KeptFile>} read */
  #load(name, read) {
    const number = ++this.#loads;
    this.file = null;
    this.#picker.offer([]);
    this.#name.textContent = name && `Reading ${name}…`;
    if (name) this.#text.value = '';
    const loading = read().finally(() => number === this.#loads && (this.#name.textContent = ''));
    this.#onChange(
      loading.then((found) => {
        if (number !== this.#loads) return;
        this.file = name ? found : null;
        this.#name.textContent = name && !this.#input.value ? found.name : '';
        this.#picker.offer(found.games);
      }),
    );
  }
}
