/** @import {Board, Game, Invitations, Viewer} from './types.js' */

import { BoardLine, request } from './api.js';
import { attempt, button, fill, html, toast } from './dom.js';

/** @param {string} label @param {string} url */
function linkRow(label, url) {
  const link = html('input', {
    type: 'text',
    class: 'code',
    readonly: true,
    value: url,
    'aria-label': label,
  });
  link.addEventListener('focus', () => link.select());
  const copy = async () => {
    await navigator.clipboard.writeText(url);
    toast('The link is copied.');
  };
  return html(
    'div',
    { class: 'field' },
    html('span', {}, label),
    html('div', { class: 'row' }, link, button({ 'aria-label': `Copy: ${label}` }, copy, 'Copy')),
  );
}

/** The links that let guests at a board, for the owner to hand out. */
export class InvitationPanel {
  #game;
  #viewer;
  #subject = '';
  element = html('section', { class: 'invitations stack', hidden: true });

  /** @param {Game} game @param {Viewer} viewer */
  constructor(game, viewer) {
    this.#game = game;
    this.#viewer = viewer;
  }

  /** @param {Board} board */
  show(board) {
    this.element.hidden = board.guests === null || !this.#viewer.local;
    const subject = this.element.hidden ? '' : board.result;
    if (subject && subject !== this.#subject)
      attempt(() => this.#load(new BoardLine(board.id), subject !== '*'));
    this.#subject = subject;
  }

  /** @param {BoardLine} line the owner's @param {boolean} over */
  async #load(line, over) {
    /** @type {Invitations} */
    const { seats, spectators } = await line.post('invitations');
    const { seat } = this.#viewer;
    const withdraw = async () => {
      if (!confirm('Withdraw the invitations? Their links will stop working.')) return;
      await request('DELETE', line.path('invitations'));
      location.hash = `#/board/${line.id}`;
    };
    const withdrawal = button({}, withdraw, 'Withdraw the invitations');
    if (over)
      return fill(
        this.element,
        html('small', {}, 'Your guests still see this board, with any notes that you add.'),
        withdrawal,
      );
    fill(
      this.element,
      html('h2', {}, 'Invite'),
      ...seats.map(
        (link, side) =>
          link !== null &&
          side !== seat &&
          linkRow(`Link to play ${this.#game.sides[side].name}`, link.url),
      ),
      linkRow('Link to watch', spectators.url),
      new URL(spectators.url).hostname === '127.0.0.1' &&
        html(
          'small',
          {},
          'These work on this machine alone. For other machines, start the server with --host 0.0.0.0.',
        ),
      withdrawal,
    );
  }
}
