/** @import {BatchGame, Game, Screen, Standings} from './types.js' */
/** @import {Child} from './dom.js' */
import { keepUp, Refusal, request } from './api.js';
import { lineChart } from './chart.js';
import { button, html, redraw, setText } from './dom.js';
import { capitalised, counted, sentence, typeset } from './phrases.js';

/** @param {string} label @param {string[]} headings @param {Child[][]} rows */
export function table(label, headings, rows) {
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

/** @param {Standings} standings @param {boolean} hasStakes a game can be worth several points */
function standingsTable({ players }, hasStakes) {
  const rows = [...players]
    .sort((one, other) => other.elo - one.elo)
    .map(({ name, wins, draws, losses, elo, elo_error, points_per_game: points }) => {
      const games = wins + draws + losses;
      const score = games > 0 ? `${((100 * (wins + draws / 2)) / games).toFixed(1)}%` : '';
      return [
        name,
        `${Math.round(elo) > 0 ? '+' : ''}${Math.round(elo)} ± ${Math.round(elo_error)}`,
        score,
        ...(hasStakes ? [`${points > 0 ? '+' : ''}${points.toFixed(3)}`] : []),
        ...[wins, draws, losses].map(String),
      ];
    });
  return table(
    'Standings',
    ['Player', 'Elo', 'Score', ...(hasStakes ? ['Points a game'] : []), 'Won', 'Drawn', 'Lost'],
    rows,
  );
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

/** @param {string} key @param {BatchGame[]} games */
function gamesTable(key, games) {
  return table(
    'Games',
    ['Game', 'Players', 'Result', 'Reason', 'Plies'],
    games.map(({ number, players, result, reason, plies }) => [
      html(
        'a',
        { href: `#/board/${key}.${number}`, 'aria-label': `Replay game ${number}` },
        String(number),
      ),
      players.join(' – '),
      typeset(result),
      reason,
      String(plies),
    ]),
  );
}

/** The standings and games of a batch that may still be running. */
export class BatchView {
  #known;
  #key = '';
  #query = '';
  #oldest = 0;
  #standings = html('div', { class: 'sheet scrolls standings' });
  #chart = html('div', { class: 'charts' });
  #games = html('div', { class: 'sheet scrolls games' });
  #latest = button({}, () => this.#turnTo(''), 'Latest');
  #earlier = button(
    { 'data-repeats': true },
    () => this.#turnTo(`?before=${this.#oldest}`),
    'Earlier',
  );
  progress = html('p', { class: 'lead' });
  title = '';

  /** @param {Game[]} known */
  constructor(known) {
    this.#known = known;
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
      location.hash = `#/board/${this.#key}.${wanted.value}`;
    });
    this.element = html(
      'div',
      { class: 'stack batch', hidden: true },
      this.#standings,
      this.#chart,
      html('div', { class: 'row' }, html('h2', {}, 'Games'), jump, this.#latest, this.#earlier),
      this.#games,
    );
  }

  /** @param {string} key `batch`, or that of a run's */
  async refresh(key) {
    if (key !== this.#key) this.#query = '';
    this.#key = key;
    /** @type {[Standings, {games: BatchGame[]}, {scores: Record<string, number[][]>}]} */
    const [standings, { games }, { scores }] = await Promise.all([
      request('GET', `batches/${key}`),
      request('GET', `batches/${key}/games${this.#query}`),
      request('GET', `batches/${key}/scores`),
    ]);
    const game = this.#known.find(({ name }) => name === standings.game);
    this.title = game?.title ?? standings.game;
    this.element.hidden = false;
    setText(this.progress, capitalised(progressOf(standings)));
    this.#oldest = games.at(-1)?.number ?? 0;
    this.#earlier.disabled = this.#oldest <= 1;
    this.#latest.disabled = this.#query === '';
    redraw(this.#standings, standings.players, () => [
      standingsTable(standings, game?.has_chance ?? false),
    ]);
    redraw(this.#games, [key, games], () => [gamesTable(key, games)]);
    const series = Object.entries(scores).map(([name, points]) => ({
      name,
      points: points.map(([number, share]) => [number, 100 * share]),
    }));
    redraw(this.#chart, scores, () => [lineChart('Score so far, in per cent', 'game', series)]);
  }

  /** @param {string} query */
  #turnTo(query) {
    this.#query = query;
    return this.refresh(this.#key);
  }
}

/** The batch that `--results` names. @param {Game[]} known @returns {Promise<Screen>} */
export async function batchScreen(known) {
  const view = new BatchView(known);
  const heading = html('h1', {}, 'Batch');
  const refresh = async () => {
    await view.refresh('batch');
    setText(heading, `${view.title} batch`);
  };
  const leave = await keepUp(refresh, (error) => {
    setText(view.progress, sentence(error));
    view.element.hidden ||= error instanceof Refusal;
  });
  return {
    title: 'Batch',
    element: html('section', { class: 'page' }, heading, view.progress, view.element),
    leave,
  };
}
