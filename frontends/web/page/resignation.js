// The questions around giving up a game.

/** @import {Board, Game, Side} from './types.js' */
import { button, html } from './dom.js';
import { capitalised, counted } from './phrases.js';

/** @typedef {(name: string, body?: object) => Promise<unknown>} Command */

/** Where a loss has grades, each is a button of its own.
 * @param {Game} game @param {Side[]} own the sides that are played at this page
 * @param {(body: object) => unknown} resign @param {() => void} playOn */
export function resignationChoices(game, own, resign, playOn) {
  /** @param {Side} side */
  const buttonsOf = (side) => {
    const who = own.length > 1 ? game.sides[side].name : '';
    if (game.grades.length === 0) {
      const label = who ? `${who} resigns` : 'Yes, resign';
      return [button({ class: 'danger' }, () => resign({ side }), label)];
    }
    return game.grades.map((name, at) =>
      button(
        { class: 'danger' },
        () => resign({ side, grade: at + 1 }),
        who ? `${who}: ${name}` : capitalised(name),
      ),
    );
  };
  const alone = game.grades.length > 0 ? 'What do you offer to give up?' : 'Give up this game?';
  return [
    html('span', { role: 'alert' }, own.length > 1 ? 'Who gives up?' : alone),
    ...own.flatMap(buttonsOf),
    button({}, playOn, 'Play on'),
  ];
}

/** @param {Game} game @param {Side[]} own @param {NonNullable<Board['resignation']>} offer
 * @param {Command} command */
export function resignationOffer(game, own, { side, grade, points }, command) {
  const what = `a ${game.grades[grade - 1]}, for ${counted(points, 'point')}`;
  const answers = own.some((one) => one !== side);
  return [
    html('span', { role: 'alert' }, `${game.sides[side].name} offers to resign ${what}.`),
    answers && button({ class: 'primary' }, () => command('resign', { accept: true }), 'Accept'),
    answers && button({}, () => command('resign', { accept: false }), 'Refuse'),
  ];
}
