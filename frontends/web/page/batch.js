/** @import {BatchGame, Game, Screen, Standings} from './types.js' */
/** @import {Child} from './dom.js' */
import { request } from './api.js';
import { button, fill, html, setText } from './dom.js';
import { capitalised, counted, sentence, typeset } from './phrases.js';

const refreshTime = 1500;

/** @param {string} label @param {string[]} headings @param {Child[][]} rows */
function table(label, headings, rows) {
  return html(
    'table',
    { 'aria-label': label },
    html(
      'thead',
      {},
      html('tr', {}, ...headings.map((text) => html('th', { scope: 'col' }, text))),
    ),
    html(
      'tbody',
      {},
      ...rows.map((row) => html('tr', {}, ...row.map((content) => html('td', {}, content)))),
    ),
  );
}

/** @param {Standings} standings */
function standingsTable({ players }) {
  const rows = [...players]
    .sort((one, other) => other.elo - one.elo)
    .map(({ name, wins, draws, losses, elo, elo_error }) => {
      const games = wins + draws + losses;
      const score = games > 0 ? `${((100 * (wins + draws / 2)) / games).toFixed(1)}%` : '';
      return [
        name,
        `${Math.round(elo) > 0 ? '+' : ''}${Math.round(elo)} ± ${Math.round(elo_error)}`,
        score,
        ...[wins, draws, losses].map(String),
      ];
    });
  return table('Standings', ['Player', 'Elo', 'Score', 'Won', 'Drawn', 'Lost'], rows);
}

/** @param {Standings} standings */
function progressOf({ games, scheduled, sprt }) {
  const played =
    scheduled === null
      ? counted(games, 'game')
      : `${games.toLocaleString('en')} of ${counted(scheduled, 'game')}`;
  if (!sprt) return played;
  const bounds = `(${sprt.lower.toFixed(2)}, ${sprt.upper.toFixed(2)})`;
  return `${played} · SPRT [${sprt.elo0}, ${sprt.elo1}]: LLR ${sprt.llr.toFixed(2)} ${bounds}, ${sprt.verdict ?? 'no verdict yet'}`;
}

/** @param {BatchGame[]} games */
function gamesTable(games) {
  return table(
    'Games',
    ['Game', 'Players', 'Result', 'Reason', 'Plies'],
    games.map(({ number, players, result, reason, plies }) => [
      html(
        'a',
        { href: `#/board/batch.${number}`, 'aria-label': `Replay game ${number}` },
        String(number),
      ),
      players.join(' – '),
      typeset(result),
      reason,
      String(plies),
    ]),
  );
}

/** @param {Game[]} known @returns {Promise<Screen>} */
export async function batchScreen(known) {
  const heading = html('h1');
  const progress = html('p', { class: 'lead' });
  const standingsPlace = html('div', { class: 'sheet scrolls standings' });
  const gamesPlace = html('div', { class: 'sheet scrolls games' });
  const wanted = html('input', {
    type: 'number',
    min: 1,
    required: true,
    'aria-label': 'Game number',
    placeholder: 'No.',
  });
  const jump = html('form', { class: 'row' }, wanted, html('button', {}, 'Replay'));
  jump.addEventListener('submit', (event) => {
    event.preventDefault();
    location.hash = `#/board/batch.${wanted.value}`;
  });
  let query = '';
  let oldest = 0;
  let shown = '';
  let timer = 0;
  let watching = true;

  const refresh = async () => {
    /** @type {[Standings, {games: BatchGame[]}]} */
    const [standings, { games }] = await Promise.all([
      request('GET', 'batch'),
      request('GET', `batch/games${query}`),
    ]);
    heading.textContent = `${known.find(({ name }) => name === standings.game)?.title ?? standings.game} batch`;
    setText(progress, capitalised(progressOf(standings)));
    oldest = games.at(-1)?.number ?? 0;
    earlier.disabled = oldest <= 1;
    latest.disabled = query === '';
    // Redrawing the same tables would take the focus from a link in them.
    const now = JSON.stringify([standings.players, games]);
    if (now === shown) return;
    shown = now;
    fill(standingsPlace, standingsTable(standings));
    fill(gamesPlace, gamesTable(games));
  };
  /** @param {string} page */
  const turnTo = (page) => {
    query = page;
    return refresh();
  };
  const latest = button({}, () => turnTo(''), 'Latest');
  const earlier = button({}, () => turnTo(`?before=${oldest}`), 'Earlier');
  const keepUp = () => {
    timer = setTimeout(async () => {
      await refresh().catch((error) => setText(progress, sentence(error)));
      if (watching) keepUp();
    }, refreshTime);
  };

  await refresh();
  keepUp();
  const element = html(
    'section',
    { class: 'page batch' },
    heading,
    progress,
    standingsPlace,
    html('div', { class: 'row' }, html('h2', {}, 'Games'), jump, latest, earlier),
    gamesPlace,
  );
  const leave = () => {
    watching = false;
    clearTimeout(timer);
  };
  return { title: 'Batch', element, leave };
}
