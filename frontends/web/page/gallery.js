/** @import {Game, SavedBoard, Screen} from './types.js' */
import { request } from './api.js';
import { BoardDrawing } from './board.js';
import { button, html } from './dom.js';
import { icon } from './icons.js';
import { counted, typeset } from './phrases.js';
import { spokenName } from './seats.js';

/** @param {Game} game */
function card(game) {
  const picture = new BoardDrawing(game, { ...game.sample, labels: [] }).element;
  return html(
    'li',
    {},
    html(
      'a',
      { class: 'card', href: `#/new/${game.name}` },
      html('div', { class: 'picture', 'aria-hidden': 'true' }, picture),
      html('h2', {}, game.title),
      html('p', {}, game.help),
    ),
  );
}

/** @param {SavedBoard} saved @param {Game[]} games */
function savedRow({ id, game, players, date, plies, result }, games) {
  const who = players.every((name) => name === 'human')
    ? 'two people'
    : players.every((name) => name === '?')
      ? 'a pasted record'
      : players.map(spokenName).join(' against ');
  const title = `${games.find(({ name }) => name === game)?.title}: ${who}`;
  const progress = result === '*' ? 'Unfinished' : typeset(result);
  const details = [
    progress,
    counted(plies, 'ply', 'plies'),
    !date.includes('?') && date.replaceAll('.', '-'),
  ];
  /** @type {HTMLElement} */
  const row = html(
    'li',
    {},
    html(
      'a',
      { href: `#/board/${id}` },
      html('b', {}, title),
      html('small', {}, details.filter(Boolean).join(' · ')),
    ),
    button(
      { class: 'quiet', 'aria-label': `Delete ${title}`, title: 'Delete' },
      async () => {
        if (!confirm(`Delete this game for good?\n${title}`)) return;
        await request('DELETE', `boards/${id}`);
        row.remove();
      },
      icon('remove'),
    ),
  );
  return row;
}

/** @param {Game[]} games @returns {Promise<Screen>} */
export async function galleryScreen(games) {
  /** @type {{boards: SavedBoard[]}} */
  const { boards } = await request('GET', 'boards');
  const element = html(
    'section',
    { class: 'page' },
    html('h1', {}, 'Choose a game'),
    html('ul', { class: 'gallery' }, ...games.map(card)),
    boards.length > 0 && html('h2', {}, 'Your games'),
    boards.length > 0 &&
      html('ul', { class: 'saved' }, ...boards.map((saved) => savedRow(saved, games))),
  );
  return { title: 'Games', element };
}
