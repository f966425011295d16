// The computer's candidates in a game with stakes, as players of backgammon expect to see them.

/** @import {Findings, Game} from './types.js' */
import { html } from './dom.js';
import { capitalised } from './phrases.js';

/** @param {number} equity */
export function signed(equity) {
  return `${equity < 0 ? '−' : '+'}${Math.abs(equity).toFixed(3)}`;
}

/** @param {Game} game @param {Findings} findings */
function table(game, { lines }) {
  const higher = game.grades.slice(1);
  const columns = [
    ['win', 'Win', 'Wins'],
    ...higher.map((grade) => [`win_${grade}`, capitalised(grade[0]), `Wins a ${grade}`]),
    ['loss', 'Lose', 'Loses'],
    ...higher.map((grade) => [`lose_${grade}`, capitalised(grade[0]), `Loses a ${grade}`]),
  ];
  return html(
    'table',
    { 'aria-label': 'Candidates, for the side to move' },
    html(
      'tr',
      {},
      html('th', {}, 'Move'),
      html('th', {}, 'Equity'),
      ...columns.map(([, heading, title]) =>
        html('th', { title: `${title}, in percent` }, heading),
      ),
    ),
    ...lines.map(({ move, equity = 0, probabilities = {} }) =>
      html(
        'tr',
        {},
        html('td', { title: move }, move),
        html('td', {}, html('b', {}, signed(equity))),
        ...columns.map(([key]) => html('td', {}, (100 * probabilities[key]).toFixed(1))),
      ),
    ),
  );
}

/** @param {Game} game @param {Findings} findings */
export function candidateElements(game, findings) {
  const { cube } = findings;
  const equities = cube && [
    cube.no_double !== null && `no double ${signed(cube.no_double)}`,
    `double and take ${signed(cube.take)}`,
    `double and drop ${signed(cube.drop)}`,
  ];
  return [
    table(game, findings),
    equities ? html('p', {}, `For the doubler: ${equities.filter(Boolean).join(', ')}.`) : null,
  ];
}
