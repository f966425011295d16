// The controls of the set-up form.

/** @import {Game, Option} from './types.js' */
import { html } from './dom.js';
import { capitalised } from './phrases.js';
import { sideChip } from './seats.js';

/** @typedef {{type: string, level?: number, name?: string}} PlayerChoice */

/** @param {string} label @param {HTMLElement} control @param {string} help */
export function field(label, control, help = '') {
  control.ariaLabel = label;
  return html(
    'label',
    { class: 'field' },
    html('span', {}, label),
    control,
    help !== '' && html('small', {}, capitalised(help)),
  );
}

/** @param {string[][]} choices each a value and its text @param {string} value */
export function menu(choices, value) {
  const select = html(
    'select',
    {},
    ...choices.map(([key, text]) => html('option', { value: key }, text)),
  );
  if (choices.some(([key]) => key === value)) select.value = value;
  return select;
}

/** @param {Option} option */
function optionControl(option) {
  const usual = option.default ?? '';
  if (option.kind === 'flag' || option.kind === 'choice') {
    const values = option.kind === 'flag' ? ['true', 'false'] : option.choices;
    return menu(
      [...(option.default === null ? [''] : []), ...values].map((value) => [value, value]),
      usual,
    );
  }
  if (option.kind === 'text') return html('input', { type: 'text', value: usual });
  return html('input', {
    type: 'number',
    min: option.min,
    max: option.max,
    step: option.kind === 'number' ? 'any' : 1,
    value: usual,
  });
}

/** @param {Game} game */
export function optionFields(game) {
  const controls = game.options.map((option) => ({ option, control: optionControl(option) }));
  return {
    element: html(
      'div',
      { class: 'fields' },
      ...controls.map(({ option, control }) =>
        field(capitalised(option.name.replaceAll('_', ' ')), control, option.help),
      ),
    ),
    /** Those that differ from the usual, so that a pasted record's own tags can set the rest. */
    value: () =>
      Object.fromEntries(
        controls
          .filter(({ option, control }) => control.value !== '' && control.value !== option.default)
          .map(({ option, control }) => [option.name, control.value]),
      ),
  };
}

/** @param {Game} game @param {number} side @param {PlayerChoice} choice */
export function playerFields(game, side, choice) {
  const sideName = game.sides[side].name;
  const type = menu(
    [
      ['human', 'Person'],
      ['computer', 'Computer'],
    ],
    choice.type,
  );
  const level = menu(
    Array.from({ length: 11 }, (_, number) => [
      String(number),
      `Level ${number}${number === 0 ? ', weakest' : number === 10 ? ', strongest' : ''}`,
    ]),
    String(choice.level ?? 2),
  );
  const name = html('input', {
    type: 'text',
    placeholder: 'Name, if you like',
    maxlength: 50,
    value: choice.name ?? '',
  });
  type.ariaLabel = `Who plays ${sideName}`;
  level.ariaLabel = `${sideName}'s level`;
  name.ariaLabel = `${sideName}'s name`;
  const showFitting = () => {
    level.hidden = type.value === 'human';
    name.hidden = !level.hidden;
  };
  type.addEventListener('change', showFitting);
  showFitting();
  return {
    element: html(
      'div',
      { class: 'player-fields' },
      html('b', {}, sideChip(game, side), sideName),
      type,
      level,
      name,
    ),
    /** @returns {PlayerChoice} */
    value: () =>
      type.value === 'human'
        ? { type: 'human', name: name.value }
        : { type: 'computer', level: Number(level.value) },
  };
}

/** @param {string} clock as the server takes it */
export function clockFields(clock) {
  const usual = [
    [1, 0],
    [3, 2],
    [5, 3],
    [10, 5],
    [15, 10],
    [30, 0],
  ].map(([minutes, increment]) => [
    `${minutes * 60}+${increment}`,
    `${minutes} min${increment > 0 ? ` + ${increment} s a move` : ''}`,
  ]);
  const choices = [['untimed', 'No clock'], ...usual, ['other', 'Other…']];
  const select = menu(choices, choices.some(([key]) => key === clock) ? clock : 'other');
  const typed = html('input', { type: 'text', value: select.value === 'other' ? clock : '300+2' });
  const other = field('Other clock', typed, 'seconds+increment, or moves/seconds');
  const showFitting = () => (other.hidden = select.value !== 'other');
  select.addEventListener('change', showFitting);
  showFitting();
  return {
    element: html('div', { class: 'fields' }, field('Clock', select), other),
    value: () => (select.value === 'other' ? typed.value : select.value),
  };
}

/** Records come in UTF-8, UTF-16 and Latin-1. @param {File} file */
export async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] >= 0xfe)
    return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}
