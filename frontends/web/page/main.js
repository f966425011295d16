/** @import {Game, Screen} from './types.js' */
import { BoardLine, Refusal, request } from './api.js';
import { batchScreen } from './batch.js';
import { button, fill, html } from './dom.js';
import { galleryScreen } from './gallery.js';
import { icon } from './icons.js';
import { labScreen } from './lab.js';
import { sentence } from './phrases.js';
import { playScreen } from './play.js';
import { recall, remember } from './preferences.js';
import { runScreen } from './run.js';
import { setupScreen } from './setup.js';
import { watchSources } from './sources.js';

const main = /** @type {HTMLElement} */ (document.getElementById('screen'));

/** @type {Game[] | null} */
let games = null;
/** @type {Screen | null} */
let current = null;
let visits = 0;

async function loadedGames() {
  if (games) return games;
  /** @type {{games: Game[], batch: boolean}} */
  const site = await request('GET', 'games');
  document.getElementById('batch-link')?.toggleAttribute('hidden', !site.batch);
  return (games = site.games);
}

/** @param {string} name */
function gameNamed(name) {
  const game = games?.find((known) => known.name === name);
  if (!game) throw new Error(`the game ${name} is not loaded`);
  return game;
}

/** @param {string} id @param {string} secret a guest's @returns {Promise<Screen>} */
async function boardScreen(id, secret) {
  const line = new BoardLine(id, secret);
  if (secret) {
    const { game, side, local } = await line.get('seat');
    document.body.classList.toggle('visitor', !local);
    return playScreen(game, await line.get(), line, { seat: side, local });
  }
  const [board] = await Promise.all([line.get(), loadedGames()]);
  const ownSeat = recall(`seat.${id}`, '');
  if (!ownSeat || !board.guests || board.result !== '*')
    return playScreen(gameNamed(board.game), board, line, { seat: undefined, local: true });
  history.replaceState(null, '', `#/board/${id}/${ownSeat}`);
  return boardScreen(id, ownSeat);
}

/** @param {string} address @returns {Promise<Screen>} */
async function screenAt(address) {
  const [, section, name = '', detail = '', id = ''] = address.split('/');
  if (section === 'board') return boardScreen(name, detail);
  // The forms offer the networks that have been trained meanwhile.
  if (section === 'new' || section === 'lab') games = null;
  const all = await loadedGames();
  if (section === 'new') return setupScreen(gameNamed(name), detail, id);
  if (section === 'lab') return name ? runScreen(all, name) : labScreen(all);
  return section === 'batch' ? batchScreen(all) : galleryScreen(all);
}

/** @param {unknown} error @returns {Screen} */
function failureScreen(error) {
  const isVisitor = error instanceof Refusal && error.status === 403;
  document.body.classList.toggle('visitor', isVisitor);
  const element = html(
    'section',
    { class: 'page' },
    html('h1', {}, 'This cannot be shown'),
    html('p', { role: 'alert' }, sentence(error)),
    !isVisitor && html('p', {}, html('a', { href: '#/' }, 'Choose a game')),
  );
  return { title: 'Error', element };
}

async function visit() {
  const number = ++visits;
  current?.leave?.();
  current = null;
  document.body.classList.remove('visitor');
  const screen = await screenAt(location.hash).catch(failureScreen);
  if (number !== visits) {
    screen.leave?.();
    return;
  }
  current = screen;
  document.title = `${screen.title} · Plyboard`;
  fill(main, screen.element);
  scrollTo(0, 0);
  if (number > 1) main.focus({ preventScroll: true });
}

function offerThemes() {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const toggle = button(
    { class: 'quiet', 'aria-label': 'Dark theme', title: 'Light or dark' },
    () => {
      const dark = document.documentElement.dataset.theme !== 'dark';
      remember('dark', dark);
      apply(dark);
    },
    icon('theme'),
  );
  /** @param {boolean} dark */
  const apply = (dark) => {
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
    toggle.ariaPressed = String(dark);
  };
  system.addEventListener('change', () => apply(recall('dark', system.matches)));
  apply(recall('dark', system.matches));
  document.getElementById('top')?.append(toggle);
}

offerThemes();
addEventListener('hashchange', visit);
visit();
watchSources((edited) => {
  games = null;
  // A game that is only added changes nothing but the gallery.
  if (edited || ['', '#/'].includes(location.hash)) visit();
});
