/** @import {Board, Game, Side, Viewer} from './types.js' */
/** @import {BoardLine} from './api.js' */

import { recordOf, request } from './api.js';
import { attempt, button, html, redraw } from './dom.js';
import { icon } from './icons.js';
import { recall, remember } from './preferences.js';
import { resignationChoices, resignationOffer } from './resignation.js';

/**
 * @typedef {object} Table
 * @property {(name: string, body?: object) => Promise<unknown>} command
 * @property {(text: string) => Promise<unknown>} typeMove
 * @property {() => void} hangUp
 */

/** What a person can do besides moving on the board. */
export class Actions {
  #game;
  #line;
  #viewer;
  #table;
  #question = html('div', { class: 'question' });
  #typed = html('input', {
    type: 'text',
    'aria-label': 'Type a move',
    placeholder: 'Type a move',
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
  });
  #typing = html('form', {}, this.#typed);
  #resigning = false;
  #tools;
  #buttons;

  /** @param {Game} game @param {Board} board @param {BoardLine} line @param {Viewer} viewer
   * @param {Table} table */
  constructor(game, board, line, viewer, table) {
    this.#game = game;
    this.#line = line;
    this.#viewer = viewer;
    this.#table = table;
    this.board = board;
    const { command } = table;
    /** @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => unknown} action */
    const tool = (name, label, action) =>
      button({ class: 'tool', 'data-repeats': name.endsWith('do') }, action, icon(name), label);
    this.#tools = {
      undo: tool('undo', 'Undo', () => command('undo')),
      redo: tool('redo', 'Redo', () => command('redo')),
      hint: tool('hint', 'Hint', () => command('hint')),
      draw: tool('draw', 'Offer draw', () => command('draw')),
      resign: tool('resign', 'Resign', () => this.#confirmResignation(true)),
    };
    const label = 'Download the record';
    this.#buttons = {
      pause: button({ class: 'compact' }, () => command(this.board.paused ? 'resume' : 'pause')),
      review: button({ class: 'primary' }, () => command('review'), 'Review'),
      // The page connects again, which opens the board afresh from its file.
      reopen: button({ class: 'primary' }, () => line.post('close'), 'Reopen'),
      rematch: button({}, () => this.#rematch(), 'Rematch'),
      playOn: html(
        'a',
        { class: 'button', href: `#/new/${game.name}/board/${board.id}` },
        'Play on',
      ),
      copy: button({}, () => this.#studyCopy(), 'Study a copy'),
      newGame: button({}, () => this.#newGame(), 'New game'),
      download: html(
        'a',
        {
          class: 'button',
          href: `/api/${line.path('record')}`,
          download: true,
          'aria-label': label,
          title: label,
        },
        icon('download'),
      ),
    };

    this.#typed.title = game.how_to_move;
    this.#typing.addEventListener('submit', (event) => {
      event.preventDefault();
      attempt(async () => {
        await table.typeMove(this.#typed.value);
        this.#typed.value = '';
      });
    });
    this.tools = html('div', { class: 'tools' }, ...Object.values(this.#tools));
    this.element = html(
      'div',
      { class: 'actions' },
      this.#question,
      this.tools,
      html('div', { class: 'row' }, this.#typing, ...Object.values(this.#buttons)),
    );
  }

  /** The sides that the people at this page play. @returns {Side[]} */
  get #ownSides() {
    const { seat } = this.#viewer;
    if (this.board.study || seat === null) return [];
    if (seat !== undefined) return [seat];
    const sides = /** @type {Side[]} */ ([0, 1]);
    return sides.filter((side) => this.board.players[side].type === 'human');
  }

  /** @param {Board} board @param {boolean} canStudy a move can be added where the cursor is */
  show(board, canStudy) {
    this.board = board;
    const over = board.result !== '*';
    const isOwner = this.#viewer.seat === undefined;
    const plays = this.#ownSides.length > 0;
    const { undo, redo, hint, draw, resign } = this.#tools;
    this.tools.hidden = !plays || (over && board.guests !== null);
    undo.hidden = redo.hidden = !isOwner || board.guests !== null;
    hint.hidden = !isOwner;
    undo.disabled = !board.can_undo;
    redo.disabled = !board.can_redo;
    hint.disabled = draw.disabled =
      board.legal.length === 0 || !this.#ownSides.includes(board.now.mover);
    resign.disabled = over;
    this.#typing.hidden = !canStudy && (board.reason !== '' || !plays);
    this.#showButtons(isOwner);
    this.#resigning &&= !over;
    this.#ask();
  }

  /** @param {boolean} isOwner */
  #showButtons(isOwner) {
    const { board } = this;
    const { pause, review, reopen, rematch, playOn, copy, newGame, download } = this.#buttons;
    const over = board.result !== '*';
    const inPlay = !over && !board.study;
    const hasPlayers = !board.study && board.players.every(({ type }) => type !== null);
    const goesOnAlone =
      board.players.every(({ type }) => type !== 'human') ||
      board.players.some(({ clock }) => clock !== null);
    pause.hidden = !isOwner || !inPlay || board.reason !== '' || !(goesOnAlone || board.paused);
    pause.ariaLabel = pause.title = board.paused ? 'Resume' : 'Pause';
    redraw(pause, board.paused, () => [icon(board.paused ? 'resume' : 'pause')]);
    reopen.hidden = !isOwner || over || board.reason === '' || !hasPlayers;
    review.hidden = !isOwner || inPlay || board.review !== null || board.moves.length === 0;
    rematch.hidden = !over || !(isOwner ? hasPlayers : board.guests?.rematch || this.#viewer.local);
    rematch.classList.toggle('primary', Boolean(board.guests?.rematch));
    playOn.hidden = !isOwner || over || !board.study;
    copy.hidden = !isOwner || inPlay || board.edits.allowed;
    newGame.hidden = !this.#viewer.local;
    download.hidden = !isOwner && inPlay;
  }

  /** A guest's secret holds for the rematch too, where it is for the other side. */
  async #rematch() {
    const { id, guests } = this.board;
    const next = guests?.rematch ?? (await request('POST', `boards/${id}/rematch`)).id;
    const secret = this.#line.secret || (guests ? recall(`seat.${id}`, '') : '');
    if (secret) remember(`seat.${next}`, secret);
    location.hash = `#/board/${next}${secret && '/'}${secret}`;
  }

  async #studyCopy() {
    const record = await recordOf(this.board.id);
    const { id } = await request('POST', 'boards', { game: this.#game.name, record, study: true });
    location.hash = `#/board/${id}`;
  }

  /** A guest's game goes on. */
  async #newGame() {
    this.#table.hangUp();
    const closing = this.board.guests ? Promise.resolve() : this.#line.post('close');
    await closing.finally(() => (location.hash = `#/new/${this.#game.name}`));
  }

  /** @param {boolean} wanted */
  #confirmResignation(wanted) {
    this.#resigning = wanted;
    this.#ask();
    if (!wanted) this.#tools.resign.focus();
  }

  #ask() {
    const { draw_offered, now, guests, resignation } = this.board;
    const offerer = draw_offered ? now.mover : (guests?.draw_offer ?? null);
    const own = this.#ownSides;
    const { command } = this.#table;
    const focused = this.#question.firstChild;
    redraw(this.#question, [offerer, this.#resigning, resignation], () => {
      if (resignation && !this.#resigning)
        return resignationOffer(this.#game, own, resignation, command);
      if (offerer !== null && !this.#resigning) {
        const answers = own.some((side) => side !== offerer);
        return [
          html('span', { role: 'alert' }, `${this.#game.sides[offerer].name} offers a draw.`),
          answers &&
            button({ class: 'primary' }, () => command('draw', { accept: true }), 'Accept'),
          answers && button({}, () => command('draw', { accept: false }), 'Decline'),
        ];
      }
      if (!this.#resigning) return [];
      const close = () => this.#confirmResignation(false);
      // The game may go on, as an offer can be refused and a match has more games.
      const resign = (/** @type {object} */ body) => command('resign', body).then(close);
      return resignationChoices(this.#game, own, resign, close);
    });
    const harmless = this.#question.lastChild;
    if (this.#question.firstChild !== focused && harmless instanceof HTMLButtonElement)
      harmless.focus();
  }
}
