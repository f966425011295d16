/** @import {Board, Game, Invitations, Run, Screen, Start} from './types.js' */
/** @import {PlayerChoice} from './fields.js' */

import { recordOf, request } from './api.js';
import { html, toast } from './dom.js';
import { clockFields, optionFields, playerFields } from './fields.js';
import { Origin } from './origin.js';
import { sentence } from './phrases.js';
import { recall, remember } from './preferences.js';
import { sideChip } from './seats.js';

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

/** A name alone is taken for a person's. @param {NonNullable<Start['players']>[number]} player
 * @returns {PlayerChoice | null} */
function recordedChoice({ type, name, level, opponent }) {
  if (type === 'computer') return { type, level: level ?? 2, opponent: opponent ?? undefined };
  if (type === null && name === '?') return null;
  return { type: 'human', name: name === 'human' ? '' : name };
}

/** Invites the friends, and seats the owner as a guest too, so that neither has an advantage.
 * @param {string} id @param {PlayerChoice[]} players @returns {Promise<string>} the owner's secret */
async function invite(id, players) {
  /** @type {Invitations} */
  const { seats, spectators } = await request('POST', `boards/${id}/invitations`);
  const { secret } = seats[players.findIndex(({ type }) => type === 'human')] ?? spectators;
  remember(`seat.${id}`, secret);
  return secret;
}

/** The form for a new game or study. */
class Setup {
  #game;
  #players;
  #clock;
  #options;
  #play = html('button', { class: 'large', value: 'play' });
  #study = html(
    'button',
    { class: 'large', value: 'study', title: 'Look at it and try moves, with no opponent' },
    'Study',
  );
  #buttons = html('div', { class: 'row submits' });
  #playing = html('div', { class: 'stack' });
  /** The record that the players and clock were last taken from. */
  #followed = '';

  /** @param {Game} game @param {Run | null} run whose network is to be played */
  constructor(game, run) {
    this.#game = game;
    const earlier = recall('setup', usual);
    const choices = run?.network
      ? [usual.players[0], { type: 'computer', level: 10, opponent: run.network }]
      : earlier.players;
    this.#players = choices.map((choice, side) =>
      playerFields(game, game.sides[side].name, choice, {
        people: true,
        chip: sideChip(game, side),
      }),
    );
    this.#clock = clockFields(earlier.clock);
    this.#options = optionFields(game, run?.options);
    this.origin = new Origin(game, this.#options.value, (start) => this.#follow(start));
    this.#options.element.addEventListener('change', () => this.origin.refresh());
    this.#playing.append(...this.#players.map(({ element }) => element), this.#clock.element);
    this.form = html(
      'form',
      { class: 'sheet stack' },
      this.origin.element,
      this.#playing,
      this.#options.element,
      this.origin.message,
      this.#buttons,
    );
    this.form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.#submit(event.submitter === this.#study);
    });
  }

  /** @param {Start | null} start */
  #follow(start) {
    const fromRecord = this.origin.kind === 'record';
    this.#playing.hidden = this.#play.hidden = fromRecord && start?.result !== '*';
    this.#play.textContent = fromRecord ? 'Play on' : 'Start';
    const order = fromRecord ? [this.#study, this.#play] : [this.#play, this.#study];
    order.forEach((button, at) => button.classList.toggle('primary', at === 0));
    if (this.#buttons.firstChild !== order[0]) this.#buttons.append(...order);

    const record = JSON.stringify([start?.players, start?.clocks]);
    if (record === this.#followed || (fromRecord && !start)) return;
    this.#followed = record;
    this.#clock.follow(start?.clocks);
    start?.players
      ?.map(recordedChoice)
      .forEach((choice, side) => choice && this.#players[side].set(choice));
  }

  /** @param {boolean} study */
  async #submit(study) {
    this.#play.disabled = this.#study.disabled = true;
    try {
      await this.origin.value();
      const file = this.origin.kind === 'record' ? await this.origin.record.keep() : null;
      const choices = {
        players: this.#players.map(({ value }) => value()),
        clock: this.#clock.value(),
      };
      const players = choices.players.map((player) =>
        player.type === 'friend' ? { ...player, type: 'human' } : player,
      );
      /** @type {Board} */
      const { id, warnings } = await request('POST', 'boards', {
        game: this.#game.name,
        options: this.#options.value(),
        ...(study ? { study } : { players, clock: choices.clock }),
        ...(await this.origin.value()),
      });
      if (!study && this.origin.kind !== 'record') remember('setup', choices);
      if (file) remember(`file.${id}`, { id: file.id, name: file.name });
      if (warnings?.length) toast(warnings.slice(0, 3).map(sentence).join(' '));
      const hasFriend = !study && choices.players.some(({ type }) => type === 'friend');
      location.hash = `#/board/${id}${hasFriend ? `/${await invite(id, choices.players)}` : ''}`;
    } catch (error) {
      this.origin.message.textContent = sentence(error);
      this.#play.disabled = this.#study.disabled = false;
    }
  }
}

/** @param {Game} game @param {string} source `file`, `board` or `lab`, if it starts from one
 * @param {string} id of that @returns {Promise<Screen>} */
export async function setupScreen(game, source, id) {
  const { origin, form } = new Setup(
    game,
    source === 'lab' ? await request('GET', `lab/${id}`) : null,
  );
  await origin.choose(source === 'file' || source === 'board' ? 'record' : 'usual');
  if (source === 'file') origin.record.reopen(id);
  if (source === 'board') origin.record.paste(await recordOf(id));
  const { title } = game;
  const header = html('header', {}, html('h1', {}, title), html('p', {}, game.help));
  return {
    title,
    element: html('section', { class: 'page setup' }, header, origin.preview, form, rulesOf(game)),
  };
}
