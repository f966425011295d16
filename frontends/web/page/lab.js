/** @import {Game, Run, Screen} from './types.js' */

import { keepUp, request } from './api.js';
import { button, fill, html, redraw } from './dom.js';
import { field, menu, optionFields, playerFields } from './fields.js';
import { capitalised, sentence } from './phrases.js';
import { recall, remember } from './preferences.js';
import { savedRow } from './saved_row.js';

/** @typedef {{element: HTMLElement, value: () => object}} Part of the form */

/** @param {number} value @param {number} min @param {string} step */
function numberInput(value, min, step = '1') {
  return html('input', { type: 'number', required: true, value, min, step });
}

/** @param {Game} game @returns {Part} */
function batchFields(game) {
  /** @type {ReturnType<typeof playerFields>[]} */
  const players = [];
  const list = html('div', { class: 'stack' });
  const fewer = button(
    { 'data-repeats': true },
    () => resize(players.length - 1),
    'Remove the last',
  );
  /** @param {number} count */
  const resize = (count) => {
    while (players.length < count)
      players.push(
        playerFields(
          game,
          `Player ${players.length + 1}`,
          { type: 'computer', level: Math.max(3 - players.length, 0) },
          { people: false },
        ),
      );
    players.length = count;
    fewer.disabled = count <= 2;
    fill(list, ...players.map(({ element }) => element));
  };
  resize(2);
  const [games, movetime, plies] = [numberInput(100, 1), numberInput(100, 1), numberInput(4, 0)];
  return {
    element: html(
      'div',
      { class: 'stack' },
      list,
      html(
        'div',
        { class: 'row' },
        button({ 'data-repeats': true }, () => resize(players.length + 1), 'Add a player'),
        fewer,
      ),
      html(
        'div',
        { class: 'fields' },
        field('Games', games, 'for each pair of players'),
        field('Milliseconds a move', movetime, 'at most'),
        field('Random opening moves', plies, 'so that the games differ'),
      ),
    ),
    value: () => ({
      players: players.map(({ value }) => value()),
      games: games.value,
      movetime: movetime.value,
      random_plies: plies.value,
    }),
  };
}

/** @returns {Part} */
function trainingFields() {
  const minutes = numberInput(10, 0.05, 'any');
  const start = menu(
    [
      ['false', "The game's own evaluation"],
      ['true', 'Nothing learnt'],
    ],
    'false',
  );
  return {
    element: html(
      'div',
      { class: 'fields' },
      field('Minutes', minutes, 'it can be stopped and resumed'),
      field('Start from', start, 'which the new network must beat'),
    ),
    value: () => ({ minutes: minutes.value, afresh: start.value }),
  };
}

/** @param {Game[]} games */
function runForm(games) {
  const earlier = recall('lab', { kind: 'batch', game: '' });
  const game = menu(
    games.map(({ name, title }) => [name, title]),
    earlier.game,
  );
  const kinds = [
    ['batch', 'Play a batch'],
    ['training', 'Train a network'],
  ].map(([kind, text]) => {
    const radio = html('input', {
      type: 'radio',
      name: 'kind',
      value: kind,
      checked: kind === earlier.kind,
    });
    return { radio, label: html('label', {}, radio, text) };
  });
  const kind = () => kinds.find(({ radio }) => radio.checked)?.radio.value ?? 'batch';
  const place = html('div', { class: 'stack' });
  /** @type {{options: Part, own: Part}} */
  let parts;
  const showFitting = () => {
    const chosen = games[game.selectedIndex];
    parts = {
      options: optionFields(chosen),
      own: kind() === 'batch' ? batchFields(chosen) : trainingFields(),
    };
    fill(place, parts.own.element, parts.options.element);
  };
  for (const control of [game, ...kinds.map(({ radio }) => radio)])
    control.addEventListener('change', showFitting);
  showFitting();

  const message = html('p', { class: 'message', role: 'alert' });
  const start = html('button', { class: 'primary large' }, 'Start');
  const segments = html(
    'div',
    { class: 'segments', role: 'radiogroup', 'aria-label': 'Kind of run' },
    ...kinds.map(({ label }) => label),
  );
  const form = html(
    'form',
    { class: 'sheet stack' },
    segments,
    field('Game', game),
    place,
    message,
    start,
  );
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    start.disabled = true;
    const choice = { kind: kind(), game: game.value };
    try {
      const { id } = await request('POST', 'lab', {
        ...choice,
        options: parts.options.value(),
        ...parts.own.value(),
      });
      remember('lab', choice);
      location.hash = `#/lab/${id}`;
    } catch (error) {
      message.textContent = sentence(error);
      start.disabled = false;
    }
  });
  return form;
}

/** @param {Game[]} games @param {Run} run */
export function runTitle(games, run) {
  return `${games.find(({ name }) => name === run.game)?.title ?? run.game}: ${run.title}`;
}

/** @param {Game[]} games @returns {Promise<Screen>} */
export async function labScreen(games) {
  const list = html('div', { class: 'stack' });
  const refresh = async () => {
    /** @type {{runs: Run[]}} */
    const { runs } = await request('GET', 'lab');
    const rows = () =>
      runs.map((run) =>
        savedRow(
          runTitle(games, run),
          [`Run ${run.id}`, capitalised(run.state)],
          `#/lab/${run.id}`,
          `lab/${run.id}`,
        ),
      );
    redraw(list, runs, () =>
      runs.length > 0
        ? [html('h2', {}, 'Your runs'), html('ul', { class: 'saved' }, ...rows())]
        : [],
    );
  };
  const leave = await keepUp(refresh, (error) =>
    redraw(list, null, () => [html('p', { class: 'message' }, sentence(error))]),
  );
  const lead = html(
    'p',
    { class: 'lead' },
    'Let computers play each other, or teach one a game from its own play.',
  );
  return {
    title: 'Lab',
    element: html(
      'section',
      { class: 'page lab' },
      html('h1', {}, 'The lab'),
      lead,
      runForm(games),
      list,
    ),
    leave,
  };
}
