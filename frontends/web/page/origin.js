/** @import {Game, Start} from './types.js' */

import { request } from './api.js';
import { BoardDrawing } from './board.js';
import { attempt, html } from './dom.js';
import { Editor } from './editor.js';
import { field } from './fields.js';
import { sentence } from './phrases.js';
import { RecordSource } from './record_source.js';

const kinds = { usual: 'Usual start', position: 'Position', record: 'Record' };

/** Where a new game starts: as usual, from a position that is pasted or edited, or from a record. */
export class Origin {
  #game;
  #options;
  #onStart;
  #asked = 0;
  /** @type {Promise<unknown>} */
  #settled = Promise.resolve();
  #fault = '';
  /** So that a start which is drawn by lot is the one that was shown. */
  #seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  /** What the person has last made of the position. @type {{position?: string, cells?: unknown}} */
  #built = {};
  /** The last position that the rules allowed. An edit keeps what its text says besides the cells. */
  #valid = '';
  #position = html('input', {
    type: 'text',
    class: 'code',
    spellcheck: 'false',
    autocapitalize: 'off',
  });
  #positionPart = html(
    'div',
    { class: 'stack', hidden: true },
    field('Position text', this.#position),
  );
  /** @type {Map<string, HTMLInputElement>} */
  #radios = new Map();
  #editor;
  #remark = html('p', { class: 'message', role: 'alert' });
  kind = 'usual';
  /** What is wrong with the choices so far, or was repaired, unless that stands by the board. */
  message = html('p', { class: 'message', role: 'alert' });

  /** @param {Game} game @param {() => object} options
   * @param {(start: Start | null) => void} onStart hears of each that is shown, and of a fault */
  constructor(game, options, onStart) {
    this.#game = game;
    this.#options = options;
    this.#onStart = onStart;
    this.board = new BoardDrawing(game, game.sample);
    this.#editor = new Editor(
      game,
      this.board,
      () => this.#build({ ...this.#editor.value(), position: this.#valid }),
      () => this.#build({}),
    );
    this.record = new RecordSource(game, (loading) => this.#ask(loading));
    this.preview = html(
      'div',
      { class: 'preview stack' },
      this.board.element,
      this.#remark,
      this.#editor.element,
    );
    const radios = Object.entries(kinds).map(([kind, text]) => {
      const radio = html('input', { type: 'radio', name: 'origin', checked: kind === this.kind });
      radio.addEventListener('change', () => this.choose(kind));
      this.#radios.set(kind, radio);
      return html('label', {}, radio, text);
    });
    this.element = html(
      'div',
      { class: 'stack' },
      html('div', { class: 'segments', role: 'radiogroup', 'aria-label': 'Start from' }, ...radios),
      this.#positionPart,
      this.record.element,
    );
    this.#position.addEventListener('input', () => this.#build({ position: this.#position.value }));
  }

  /** @param {string} kind */
  async choose(kind) {
    this.kind = kind;
    for (const [own, radio] of this.#radios) radio.checked = own === kind;
    this.#positionPart.hidden = kind !== 'position';
    this.record.element.hidden = kind !== 'record';
    this.#onStart(null);
    await this.refresh();
    if (kind === 'position') this.preview.scrollIntoView({ block: 'nearest' });
  }

  /** For other options. A position that has been built stays. */
  async refresh() {
    if (this.kind !== 'position') this.#editor.offer([]);
    await this.#ask();
    if (this.kind !== 'position') return;
    await attempt(async () => {
      const { pieces } = await request('POST', `games/${this.#game.name}/palette`, {
        options: this.#options(),
      });
      if (this.kind === 'position') this.#editor.offer(pieces);
    });
  }

  /** The keys for a new board's request. */
  async value() {
    await this.#settled;
    if (this.#fault) throw new Error(this.#fault);
    if (this.kind === 'record' && this.record.isEmpty)
      throw new Error('open a file, or paste a record');
    if (this.kind === 'record') return this.record.value();
    return this.kind === 'position' ? { position: this.#position.value } : { seed: this.#seed };
  }

  /** @param {{position?: string, cells?: unknown}} built */
  #build(built) {
    this.#built = built;
    return this.#ask();
  }

  /** @param {Promise<void>} [loading] of a record */
  #ask(loading) {
    const number = ++this.#asked;
    const ask = async () => {
      if (loading) await loading;
      const built = this.kind === 'position' ? this.#built : {};
      const record = this.kind === 'record' && !this.record.isEmpty ? this.record.value() : {};
      /** @type {Start} */
      const start = await request('POST', `games/${this.#game.name}/start`, {
        options: this.#options(),
        seed: this.#seed,
        ...built,
        ...record,
      });
      if (number === this.#asked) this.#show(start, built);
    };
    return (this.#settled = ask().catch((error) => {
      if (number !== this.#asked) return;
      this.#say(sentence(error));
      this.#onStart(null);
    }));
  }

  /** @param {Start} start @param {{position?: string, cells?: unknown}} built */
  #show(start, built) {
    this.#say('', start.warnings.slice(0, 3).map(sentence).join(' '));
    this.#valid = start.position;
    if (built.cells || built.position === undefined) this.#position.value = start.position;
    this.#editor.mover.value = String(start.mover);
    const names = (/** @type {Start['view']} */ view) => String(view.cells.map(({ name }) => name));
    if (built.cells && names(start.view) === names(this.board.view))
      this.board.show(start.view, null, false);
    else this.board.replace(start.view);
    this.board.mark({});
    this.#onStart(start);
  }

  /** @param {string} fault @param {string} remark */
  #say(fault, remark = '') {
    this.#fault = fault;
    const byBoard = this.kind === 'position' && this.#built.cells !== undefined;
    this.#remark.textContent = byBoard ? fault || remark : '';
    this.message.textContent = byBoard ? '' : fault || remark;
  }
}
