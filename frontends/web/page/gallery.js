/** @import {Game, KeptFile, SavedBoard, Screen} from './types.js' */
import { request } from './api.js';
import { BoardDrawing } from './board.js';
import { button, html } from './dom.js';
import { counted, typeset } from './phrases.js';
import { savedRow } from './saved_row.js';
import { spokenName } from './seats.js';

const pageSize = 30;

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

/** @param {Game[]} games @param {string} name */
function titleOf(games, name) {
  return games.find((game) => game.name === name)?.title ?? name;
}

/** @param {SavedBoard} saved @param {Game[]} games */
function boardRow({ id, game, players, people, study, date, plies, result }, games) {
  const who = players.every((name) => name === 'human')
    ? 'two people'
    : players.every((name) => name === '?')
      ? study
        ? 'a study'
        : 'a pasted record'
      : players.map((name, side) => spokenName(name, people[side])).join(' against ');
  const details = [
    result !== '*' ? typeset(result) : study ? 'Study' : 'Unfinished',
    counted(plies, 'ply', 'plies'),
    !date.includes('?') && date.replaceAll('.', '-'),
  ];
  return savedRow(`${titleOf(games, game)}: ${who}`, details, `#/board/${id}`, `boards/${id}`);
}

/** @param {string} heading @param {HTMLElement[]} rows */
function savedList(heading, rows) {
  return rows.length > 0 ? [html('h2', {}, heading), html('ul', { class: 'saved' }, ...rows)] : [];
}

/** @param {Game[]} games @returns {Promise<Screen>} */
export async function galleryScreen(games) {
  /** @type {[{boards: SavedBoard[]}, {files: KeptFile[]}]} */
  const [{ boards }, { files }] = await Promise.all([
    request('GET', 'boards'),
    request('GET', 'files'),
  ]);
  const [heading, list] = savedList(
    'Your games',
    boards.map((saved) => boardRow(saved, games)),
  );
  const earlier = button(
    { hidden: boards.length < pageSize },
    async () => {
      /** @type {{boards: SavedBoard[]}} */
      const page = await request('GET', `boards?skip=${list.children.length}`);
      list.append(...page.boards.map((saved) => boardRow(saved, games)));
      earlier.hidden = page.boards.length < pageSize;
    },
    'Earlier games',
  );
  const element = html(
    'section',
    { class: 'page' },
    html('h1', {}, 'Choose a game'),
    html('ul', { class: 'gallery' }, ...games.map(card)),
    ...(list ? [heading, list, earlier] : []),
    ...savedList(
      'Your files',
      files.map(({ id, game, name }) =>
        savedRow(
          name,
          [titleOf(games, game), "the server's copy"],
          `#/new/${game}/file/${id}`,
          `files/${id}`,
        ),
      ),
    ),
  );
  return { title: 'Games', element };
}
