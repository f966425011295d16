/** @import {Game, Run, Screen} from './types.js' */

import { keepUp, request } from './api.js';
import { BatchView, table } from './batch.js';
import { lineChart } from './chart.js';
import { button, html, redraw, setText } from './dom.js';
import { runTitle } from './lab.js';
import { capitalised, sentence } from './phrases.js';

/** @param {Run} run */
function trainingCharts({ generations = [], matches = [] }) {
  const gates = generations.flatMap(({ generation, gate }) =>
    gate?.accepted ? [[generation, gate.elo]] : [],
  );
  const rows = matches.map(({ name, games, elo, error }) => [
    name,
    String(games),
    `${Math.round(elo)} ± ${Math.round(error)}`,
  ]);
  return [
    generations.length > 0 &&
      lineChart('Elo of the best network, by its gates', 'generation', [
        { name: 'Elo', points: [[0, 0], ...gates] },
      ]),
    lineChart('Error on games that were held out', 'generation', [
      { name: 'Loss', points: generations.map(({ generation, loss }) => [generation, loss]) },
    ]),
    rows.length > 0 &&
      html(
        'div',
        { class: 'sheet scrolls' },
        table('Closing matches', ['Match at equal time', 'Games', 'Elo'], rows),
      ),
  ];
}

/** One batch or training run of the lab. @param {Game[]} games @param {string} id
 * @returns {Promise<Screen>} */
export async function runScreen(games, id) {
  const path = `lab/${encodeURIComponent(id)}`;
  /** @type {Run} */
  const first = await request('GET', path);
  const status = html('p', { class: 'status', role: 'status' });
  const progress = html('p', { class: 'lead' });
  const controls = html('div', { class: 'row' });
  const charts = html('div', { class: 'charts' });
  const batch = new BatchView(games);

  /** @param {Run} run */
  const show = async (run) => {
    const { state, kind, network } = run;
    setText(status, capitalised(state));
    status.classList.toggle('failed', state === 'failed');
    /** @param {string} command */
    const send = async (command) => show(await request('POST', `${path}/${command}`));
    redraw(controls, [state, network], () => [
      state === 'running' && button({}, () => send('stop'), 'Stop'),
      (state === 'stopped' || state === 'failed') &&
        button({ class: 'primary' }, () => send('resume'), 'Resume'),
      network !== null &&
        html('a', { class: 'button', href: `#/new/${run.game}/lab/${id}` }, 'Play this network'),
    ]);
    redraw(charts, [run.generations, run.matches], () => trainingCharts(run));
    // A training run deletes a generation's games in time, which is no fault.
    if (run.batch)
      await batch.refresh(run.batch).catch((error) => kind === 'training' || Promise.reject(error));
    const isTold = state === 'failed' || (kind === 'training' && state === 'running');
    setText(
      progress,
      isTold
        ? (run.last_line ?? '').replace('plyboard: error: ', '')
        : kind === 'batch'
          ? (batch.progress.textContent ?? '')
          : '',
    );
  };
  const leave = await keepUp(
    async () => show(await request('GET', path)),
    (error) => setText(progress, sentence(error)),
  );
  const element = html(
    'section',
    { class: 'page run' },
    html('h1', {}, runTitle(games, first)),
    html('div', { class: 'row' }, status, controls),
    progress,
    charts,
    first.kind === 'training' && html('h2', {}, 'The latest generation'),
    batch.element,
    html('small', {}, `Its files are in ${first.folder}`),
  );
  return { title: `Run ${id}`, element, leave };
}
