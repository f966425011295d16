/** @import {Cursor} from './cursor.js' */
/** @import {Game} from './types.js' */
/** @import {Mark} from './marks.js' */

import { button, fill, html } from './dom.js';
import { field, menu } from './fields.js';
import { icon } from './icons.js';
import { moveMarks, positionMarks } from './marks.js';
import { capitalised, sentence } from './phrases.js';

/** @typedef {(action: string, body?: object) => Promise<unknown>} Edit */

/** @param {Map<number, Mark>} marks @param {number[]} present */
function markMenu(marks, present) {
  const choices = [...marks].map(([number, { symbol, name }]) => [
    String(number),
    `${symbol}  ${capitalised(name)}`,
  ]);
  return menu([['', 'None'], ...choices], String(present.find((mark) => marks.has(mark)) ?? ''));
}

/** The tools that change a record at the move which is shown. */
export class Annotator {
  #cursor;
  #edit;
  #positionMarks;
  #buttons;
  #dialog = html('dialog', { class: 'sheet', 'aria-label': 'Comment and marks' });

  /** @param {Game} game @param {Cursor} cursor @param {Edit} edit */
  constructor(game, cursor, edit) {
    this.#cursor = cursor;
    this.#edit = edit;
    this.#positionMarks = positionMarks(game.sides.map(({ name }) => name));
    /** @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => unknown} action */
    const tool = (name, label, action) =>
      button({ class: 'tool', 'data-repeats': name.endsWith('do') }, action, icon(name), label);
    this.#buttons = {
      comment: tool('comment', 'Comment', () => this.open()),
      promote: tool('promote', 'Promote', () => edit('promote', { at: cursor.at })),
      remove: tool('discard', 'Delete', () => edit('delete', { at: cursor.at })),
      undo: tool('undo', 'Undo edit', () => edit('undo')),
      redo: tool('redo', 'Redo edit', () => edit('redo')),
    };
    this.#buttons.comment.title = 'Comment on this move, or mark it';
    this.#buttons.promote.title = 'Put this variation in place of the line that it leaves';
    this.#buttons.remove.title = 'Delete this move and all that follow it';
    this.element = html(
      'div',
      { class: 'tools annotator' },
      ...Object.values(this.#buttons),
      this.#dialog,
    );
  }

  /** @param {boolean} allowed */
  show(allowed) {
    const { node, board, isInPlay, isLive } = this.#cursor;
    const { promote, remove, undo, redo } = this.#buttons;
    this.element.hidden =
      !this.#dialog.open && (!allowed || (isLive && !board.edits.undo && !board.edits.redo));
    promote.disabled = node.inGame;
    remove.disabled = !node.up || (node.inGame && isInPlay);
    undo.disabled = !board.edits.undo;
    redo.disabled = !board.edits.redo;
  }

  /** What is typed stays in the dialog until it has been saved. */
  open() {
    const { node, at } = this.#cursor;
    const present = node.marks ?? [];
    /** @type {['before' | 'comment' | 'after', string][]} */
    const places = [
      ['before', 'Before the variation'],
      ['comment', 'Comment'],
      ['after', 'After the variation'],
    ];
    const texts = places
      .filter(([place]) => place === 'comment' || node[place])
      .map(([place, label]) => ({
        place,
        label,
        area: html('textarea', { rows: 3, autofocus: place === 'comment' }, node[place] ?? ''),
      }));
    const groups = [moveMarks, this.#positionMarks];
    const menus = groups.map((marks) => markMenu(marks, present));
    const message = html('p', { class: 'message', role: 'alert' });
    const form = html(
      'form',
      { class: 'stack' },
      html(
        'h2',
        {},
        node.up
          ? `${node.number}${node.side === 0 ? '.' : '…'} ${node.move}`
          : 'Before the first move',
      ),
      ...texts.map(({ label, area }) => field(label, area)),
      node.up &&
        html(
          'div',
          { class: 'fields' },
          field('The move', menus[0]),
          field('The position', menus[1]),
        ),
      message,
      html(
        'div',
        { class: 'row' },
        html('button', { class: 'primary' }, 'Save'),
        button({}, () => this.#dialog.close(), 'Cancel'),
      ),
    );
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      const chosen = menus.filter(({ value }) => value).map(({ value }) => Number(value));
      const marks = [
        ...chosen,
        ...present.filter((mark) => !groups.some((group) => group.has(mark))),
      ];
      const changed = texts.filter(({ place, area }) => area.value !== (node[place] ?? ''));
      const notes = Object.fromEntries(changed.map(({ place, area }) => [place, area.value]));
      this.#edit('annotate', { at, marks, ...notes }).then(
        () => this.#dialog.close(),
        (error) => (message.textContent = sentence(error)),
      );
    });
    fill(this.#dialog, form);
    this.element.hidden = false;
    this.#dialog.showModal();
  }
}
