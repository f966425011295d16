// The controls of the set-up form.

/** @import {Game, Option, Start} from './types.js' */
import { request } from './api.js';
import { html } from './dom.js';
import { capitalised, describeClock, duration, sentence } from './phrases.js';

/** @typedef {{type: string, level?: number, name?: string, opponent?: string}} PlayerChoice */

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
    const choices =
      option.kind === 'flag'
        ? [
            ['true', 'Yes'],
            ['false', 'No'],
          ]
        : option.choices.map((value, at) => [
            value,
            option.choice_titles[at] ?? capitalised(value),
          ]);
    return menu([...(option.default === null ? [['', '']] : []), ...choices], usual);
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

/** @param {Game} game @param {Record<string, string>} given in place of the usual values */
export function optionFields(game, given = {}) {
  const controls = game.options.map((option) => ({ option, control: optionControl(option) }));
  for (const { option, control } of controls) control.value = given[option.name] ?? control.value;
  /** Few need an option that has no usual value, or one that changes no rule. @param {boolean} rare */
  const group = (rare) =>
    html(
      'div',
      { class: 'fields' },
      ...controls
        .filter(({ option }) => rare === (option.default === null || option.name === 'notation'))
        .map(({ option, control }) =>
          field(
            option.title || capitalised(option.name.replaceAll('_', ' ')),
            control,
            option.help,
          ),
        ),
    );
  const [common, rare] = [group(false), group(true)];
  return {
    element: html(
      'div',
      { class: 'stack', hidden: controls.length === 0 },
      common,
      rare.children.length > 0 && html('details', {}, html('summary', {}, 'More options'), rare),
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

/** @param {Game} game @param {string} title of the player @param {PlayerChoice} choice
 * @param {{people: boolean, chip?: HTMLElement}} form */
export function playerFields(game, title, choice, { people, chip }) {
  const opponentKey = 'opponent:';
  const type = menu(
    [
      ...(people
        ? [
            ['human', 'Person'],
            ['friend', 'Friend, by link'],
          ]
        : []),
      ['computer', 'Computer'],
      ...game.opponents.map(({ name }) => [opponentKey + name, name]),
    ],
    '',
  );
  const level = menu(
    Array.from({ length: 11 }, (_, number) => [
      String(number),
      `Level ${number}${number === 0 ? ', weakest' : number === 10 ? ', strongest' : ''}`,
    ]),
    '',
  );
  const name = html('input', { type: 'text', placeholder: 'Name, if you like', maxlength: 50 });
  type.ariaLabel = `Who plays ${title}`;
  level.ariaLabel = `${title}'s level`;
  name.ariaLabel = `${title}'s name`;
  const opponent = () => game.opponents.find((one) => opponentKey + one.name === type.value);
  const showFitting = () => {
    name.hidden = type.value !== 'human' && type.value !== 'friend';
    level.hidden = !name.hidden || opponent()?.takes_level === false;
  };
  /** @param {PlayerChoice} wanted */
  const set = (wanted) => {
    type.value = opponentKey + wanted.opponent;
    if (!opponent()) type.value = wanted.type;
    level.value = String(wanted.level ?? 2);
    name.value = wanted.name ?? '';
    showFitting();
  };
  type.addEventListener('change', showFitting);
  set(choice);
  return {
    element: html(
      'div',
      { class: 'player-fields' },
      html('b', {}, chip ?? null, title),
      type,
      level,
      name,
    ),
    set,
    /** @returns {PlayerChoice} */
    value: () =>
      name.hidden
        ? { type: 'computer', level: Number(level.value), opponent: opponent()?.name }
        : { type: type.value, name: name.value },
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
  const recorded = html('option', { value: 'record' }, 'As in the record');
  const typed = html('input', { type: 'text', value: select.value === 'other' ? clock : '5:00+2' });
  const other = field('Other clock', typed, 'such as 5:00+2, or 40/2400 for moves/seconds');
  const understood = html('small', { class: 'understood', role: 'status' });
  let asRecorded = '';
  const explain = async () => {
    const [kind, text] = [select.value, typed.value];
    other.hidden = kind !== 'other';
    understood.textContent = kind === 'record' ? asRecorded : '';
    if (kind !== 'other') return;
    const meaning = await request('POST', 'clock', { clock: text }).then(
      (answer) => `That is ${describeClock(answer.clock)}.`,
      sentence,
    );
    if (select.value === kind && typed.value === text) understood.textContent = meaning;
  };
  select.addEventListener('change', explain);
  typed.addEventListener('input', explain);
  explain();
  return {
    element: html('div', { class: 'fields' }, field('Clock', select), other, understood),
    value: () => (select.value === 'other' ? typed.value : select.value),
    /** @param {Start['clocks']} clocks a record's own; undefined where there is no record */
    follow: (clocks) => {
      if (clocks) select.prepend(recorded);
      else recorded.remove();
      if (clocks !== undefined) select.value = clocks ? 'record' : 'untimed';
      if (clocks)
        asRecorded = `${capitalised(describeClock(clocks[0]))}. The sides have ${clocks.map(({ left }) => duration(Math.floor(left))).join(' and ')} left.`;
      explain();
    },
  };
}
