// A browser may refuse storage; the page then only forgets.

/** @typedef {'localStorage' | 'sessionStorage'} Store the second is for one tab alone */

/** @template T @param {string} key @param {T} fallback @param {Store} store @returns {T} */
export function recall(key, fallback, store = 'localStorage') {
  try {
    return JSON.parse(window[store].getItem(`plyboard.${key}`) ?? 'null') ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value @param {Store} store */
export function remember(key, value, store = 'localStorage') {
  try {
    window[store].setItem(`plyboard.${key}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}
