/** @import {Board, Game} from './types.js' */

import { html, redraw } from './dom.js';
import { recall } from './preferences.js';

const shownTags = ['Event', 'Site', 'Round', 'Date', 'Annotator'];

/** Where a record is from. */
export class Details {
  element = html('section', { class: 'details' });

  /** @param {Game} game @param {Board} board @param {boolean} isOwner */
  show(game, board, isOwner) {
    const known = shownTags.filter((name) => /^[^?-]/.test(board.tags[name] ?? ''));
    const file = isOwner ? recall(`file.${board.id}`, { id: '', name: '' }) : null;
    // Every game that is played here has a date, which alone is not worth the room.
    this.element.hidden = !file?.id && known.every((name) => name === 'Date');
    redraw(this.element, board.tags, () => [
      html(
        'dl',
        {},
        ...known.flatMap((name) => [html('dt', {}, name), html('dd', {}, board.tags[name])]),
      ),
      file?.id
        ? html('a', { href: `#/new/${game.name}/file/${file.id}` }, `Other games of ${file.name}`)
        : null,
    ]);
  }
}
