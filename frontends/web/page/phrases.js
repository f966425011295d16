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
