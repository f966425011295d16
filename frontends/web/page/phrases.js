/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {unknown} error */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return capitalised(text) + (/[.?!]$/.test(text) ? '' : '.');
}

/** @param {number} count @param {string} one @param {string} many */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** `1/2-1/2` as it is printed; nothing for `*`. @param {string} result */
export function typeset(result) {
  return result.replace('*', '').replaceAll('1/2', '½').replace('-', '–');
}

/** `90` as "1 min 30 s". @param {number} seconds */
export function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  const rest = Number((seconds % 60).toFixed(3));
  return [minutes > 0 && `${minutes} min`, (rest > 0 || minutes === 0) && `${rest} s`]
    .filter(Boolean)
    .join(' ');
}

/** @param {import('./types.js').TimeControl | null} control */
export function describeClock(control) {
  if (!control) return 'no clock';
  const { seconds, increment, moves } = control;
  const base = `${duration(seconds)} for ${moves > 0 ? `every ${counted(moves, 'move')}` : 'the game'}`;
  return increment > 0 ? `${base}, plus ${duration(increment)} a move` : base;
}
