// A browser may refuse storage; the page then only forgets.

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(`plyboard.${key}`) ?? 'null') ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`plyboard.${key}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}
