// The marks of annotated games, by their numbers in PGN.

/** @typedef {{symbol: string, name: string}} Mark */

/** @type {Map<number, Mark>} */
export const moveMarks = new Map([
  [1, { symbol: '!', name: 'good move' }],
  [3, { symbol: '!!', name: 'brilliant move' }],
  [5, { symbol: '!?', name: 'interesting move' }],
  [6, { symbol: '?!', name: 'inaccuracy' }],
  [2, { symbol: '?', name: 'mistake' }],
  [4, { symbol: '??', name: 'blunder' }],
]);

/** @param {string[]} sides their names @returns {Map<number, Mark>} */
export function positionMarks([first, second]) {
  return new Map([
    [18, { symbol: '+−', name: `${first} is winning` }],
    [16, { symbol: '±', name: `${first} is better` }],
    [14, { symbol: '+=', name: `${first} is a little better` }],
    [10, { symbol: '=', name: 'level' }],
    [13, { symbol: '∞', name: 'unclear' }],
    [15, { symbol: '=+', name: `${second} is a little better` }],
    [17, { symbol: '∓', name: `${second} is better` }],
    [19, { symbol: '−+', name: `${second} is winning` }],
  ]);
}

/** @type {Record<string, string | undefined>} */
const others = { 7: '□', 11: '=', 22: '⨀', 23: '⨀', 146: 'N' };
const onPositions = positionMarks(['', '']);

/** The number of the mark for a review's judgement; none for a sound move. @param {string} judgement */
export function markFor(judgement) {
  return [...moveMarks].find(([, { name }]) => name === judgement)?.[0];
}

/** As they are printed after a move. @param {number[]} marks */
export function symbolsOf(marks) {
  const onMove = marks.map((mark) => moveMarks.get(mark)?.symbol ?? '');
  const rest = marks
    .filter((mark) => !moveMarks.has(mark))
    .map((mark) => ` ${onPositions.get(mark)?.symbol ?? others[mark] ?? `$${mark}`}`);
  return [...onMove, ...rest].join('');
}
