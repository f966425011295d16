/** @import {Board, Game, Screen} from './types.js' */
/** @import {PlayerChoice} from './fields.js' */
import { request } from './api.js';
import { html, toast } from './dom.js';
import { clockFields, optionFields, playerFields } from './fields.js';
import { Origin } from './origin.js';
import { sentence } from './phrases.js';
import { recall, remember } from './preferences.js';

/** @type {{players: PlayerChoice[], clock: string}} */
const usual = { players: [{ type: 'human' }, { type: 'computer', level: 2 }], clock: 'untimed' };

/** @param {Game} game */
function rulesOf(game) {
  const paragraphs = (game.rules || game.how_to_move).split('\n').filter(Boolean);
  return (
    paragraphs.length > 0 &&
    html(
      'section',
      { class: 'rules' },
      html('h2', {}, 'Rules'),
      ...paragraphs.map((text) => html('p', {}, text)),
    )
  );
}

/** @param {Game} game @returns {Promise<Screen>} */
export async function setupScreen(game) {
  const earlier = recall('setup', usual);
  const players = earlier.players.map((choice, side) => playerFields(game, side, choice));
  const clock = clockFields(earlier.clock);
  const options = optionFields(game);
  const origin = new Origin(game, options.value);
  options.element.addEventListener('change', () => origin.reset());
  await origin.reset();

  const start = html('button', { class: 'primary large' }, 'Start');
  const form = html(
    'form',
    { class: 'sheet stack' },
    ...players.map(({ element }) => element),
    clock.element,
    options.element,
    origin.element,
    origin.message,
    start,
  );
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const choices = { players: players.map(({ value }) => value()), clock: clock.value() };
    start.disabled = true;
    try {
      /** @type {Board} */
      const board = await request('POST', 'boards', {
        game: game.name,
        options: options.value(),
        ...choices,
        ...(await origin.value()),
      });
      remember('setup', choices);
      if (board.warnings?.length) toast(board.warnings.slice(0, 3).map(sentence).join(' '));
      location.hash = `#/board/${board.id}`;
    } catch (error) {
      origin.message.textContent = sentence(error);
      start.disabled = false;
    }
  });

  const title = game.title;
  const element = html(
    'section',
    { class: 'page setup' },
    html('header', {}, html('h1', {}, title), html('p', {}, game.help)),
    origin.preview,
    form,
    rulesOf(game),
  );
  return { title, element };
}
