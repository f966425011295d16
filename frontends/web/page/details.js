/** @import {Board, Game, Position} from './types.js' */

import { html, redraw } from './dom.js';
import { recall } from './preferences.js';

const shownTags = ['Event', 'Site', 'Round', 'Date', 'Annotator'];

/** Where a record is from, and how to take it or its position to another program. */
export class Details {
  #source = html('div');
  #ids = html('dl', { class: 'ids' });
  #formats = html('p');
  element = html('section', { class: 'details' }, this.#source, this.#ids, this.#formats);

  /** @param {Game} game @param {Board} board @param {boolean} isOwner @param {Position} position */
  show(game, board, isOwner, position) {
    const known = shownTags.filter((name) => /^[^?-]/.test(board.tags[name] ?? ''));
    const file = isOwner ? recall(`file.${board.id}`, { id: '', name: '' }) : null;
    const ids = Object.entries(position.ids);
    // Every game that is played here has a date, which alone is not worth the room.
    this.#source.hidden = !file?.id && known.every((name) => name === 'Date');
    this.#ids.hidden = ids.length === 0;
    this.#formats.hidden = !isOwner || game.formats.length < 3;
    this.element.hidden = this.#source.hidden && this.#ids.hidden && this.#formats.hidden;
    redraw(this.#source, board.tags, () => [
      html(
        'dl',
        {},
        ...known.flatMap((name) => [html('dt', {}, name), html('dd', {}, board.tags[name])]),
      ),
      file?.id
        ? html('a', { href: `#/new/${game.name}/file/${file.id}` }, `Other games of ${file.name}`)
        : null,
    ]);
    redraw(this.#ids, ids, () =>
      ids.flatMap(([name, text]) => [html('dt', {}, name.toUpperCase()), html('dd', {}, text)]),
    );
    redraw(this.#formats, board.id, () => [
      'Download as',
      ...game.formats.flatMap((format) => [
        ' ',
        html(
          'a',
          { href: `/api/boards/${board.id}/record?format=${format}`, download: true },
          `.${format}`,
        ),
      ]),
    ]);
  }
}
