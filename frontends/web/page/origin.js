/** @import {Game, Start} from './types.js' */
import { request } from './api.js';
import { BoardDrawing } from './board.js';
import { attempt, html } from './dom.js';
import { Editor } from './editor.js';
import { field, readText } from './fields.js';
import { sentence } from './phrases.js';

const kinds = { usual: 'Usual start', position: 'Position', record: 'Record' };
const largestRecord = 900_000; // with its escapes, it must fit a request

/** Where a new game starts: as usual, from a position that is pasted or edited, or from a record. */
export class Origin {
  #game;
  #options;
  #kind = 'usual';
  #asked = 0;
  /** @type {Promise<unknown>} */
  #settled = Promise.resolve();
  #fault = '';
  #position = html('input', {
    type: 'text',
    class: 'code',
    spellcheck: 'false',
    autocapitalize: 'off',
  });
  #record = html('textarea', { class: 'code', rows: 6, spellcheck: 'false' });
  #file = html('input', { type: 'file' });
  #positionPart;
  #recordPart;
  #editor;
  /** What is wrong with the choices so far, or was repaired. */
  message = html('p', { class: 'message', role: 'alert' });

  /** @param {Game} game @param {() => object} options */
  constructor(game, options) {
    this.#game = game;
    this.#options = options;
    this.board = new BoardDrawing(game, game.sample);
    this.#editor = new Editor(game, this.board, () => this.#ask(this.#editor.value()));
    this.preview = html(
      'div',
      { class: 'preview stack' },
      this.board.element,
      this.#editor.element,
    );
    this.#positionPart = html(
      'div',
      { class: 'stack', hidden: true },
      field('Position text', this.#position),
    );
    this.#recordPart = html(
      'div',
      { class: 'stack', hidden: true },
      field(
        'Record text',
        this.#record,
        'an unfinished game goes on; a finished one can be stepped through and reviewed',
      ),
      field('Or open a file', this.#file),
    );
    const radios = Object.entries(kinds).map(([kind, text]) => {
      const radio = html('input', { type: 'radio', name: 'origin', checked: kind === this.#kind });
      radio.addEventListener('change', () => {
        this.#kind = kind;
        this.reset();
      });
      return html('label', {}, radio, text);
    });
    this.element = html(
      'div',
      { class: 'stack' },
      html('div', { class: 'segments', role: 'radiogroup', 'aria-label': 'Start from' }, ...radios),
      this.#positionPart,
      this.#recordPart,
    );

    this.#position.addEventListener('input', () => this.#ask({ position: this.#position.value }));
    this.#file.addEventListener('change', () =>
      attempt(async () => {
        const file = this.#file.files?.[0];
        if (file && file.size > largestRecord)
          throw new Error(`${file.name} is too large; paste the one game that you want`);
        if (file) this.#record.value = await readText(file);
      }),
    );
  }

  /** For a start that may have other cells than the one shown. */
  async reset() {
    const editing = this.#kind === 'position';
    this.#positionPart.hidden = !editing;
    this.#recordPart.hidden = this.#kind !== 'record';
    this.#editor.offer([]);
    await this.#ask({});
    if (!editing || this.#fault) return;
    await attempt(async () => {
      const { pieces } = await request('POST', `games/${this.#game.name}/palette`, {
        options: this.#options(),
      });
      if (this.#kind !== 'position') return;
      this.#editor.offer(pieces);
      this.preview.scrollIntoView({ block: 'nearest' });
    });
  }

  /** The keys for a new board's request. */
  async value() {
    await this.#settled;
    if (this.#kind === 'record') return { record: this.#record.value };
    if (this.#fault) throw new Error(this.#fault);
    return this.#kind === 'position' ? { position: this.#position.value } : {};
  }

  /** @param {{position?: string, cells?: unknown}} source */
  #ask(source) {
    const number = ++this.#asked;
    /** @param {Start} start */
    const show = (start) => {
      if (number !== this.#asked) return;
      this.#say('', start.warnings.map(sentence).join(' '));
      if (source.position === undefined) this.#position.value = start.position;
      this.#editor.mover.value = String(start.mover);
      const sameCells = start.view.cells.length === this.board.view.cells.length;
      if (sameCells && (source.cells || source.position)) this.board.show(start.view, null, false);
      else this.board.replace(start.view);
      this.board.mark({});
    };
    return (this.#settled = request('POST', `games/${this.#game.name}/start`, {
      options: this.#options(),
      ...source,
    }).then(show, (error) => number === this.#asked && this.#say(sentence(error))));
  }

  /** @param {string} fault @param {string} remark */
  #say(fault, remark = '') {
    this.#fault = fault;
    this.message.textContent = fault || remark;
  }
}
