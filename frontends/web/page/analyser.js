/** @import {BoardLine} from './api.js' */
/** @import {Findings, Position} from './types.js' */

/** Someone who steps quickly through a game needs no search of the positions on the way. */
const settlingTime = 150;

/** @param {Findings | null} findings @param {Position} position */
export function about(findings, position) {
  const fits =
    findings?.ply === position.ply && (findings.error || findings.position === position.position);
  return fits ? findings : null;
}

/** Keeps the server analysing the position that this tab shows. */
export class Analyser {
  #line;
  #subject = 'null';
  #timer = 0;
  /** @type {Findings | null} */
  findings = null;

  /** @param {BoardLine} line */
  constructor(line) {
    this.#line = line;
  }

  /** @param {string[] | null} at null for none */
  want(at) {
    if (JSON.stringify(at) === this.#subject) return;
    this.#subject = JSON.stringify(at);
    clearTimeout(this.#timer);
    // If the game has moved on meanwhile, the next drawing asks again.
    const ask = () => this.#line.post('analysis', { at, tab: this.#line.tab }).catch(() => {});
    this.#timer = setTimeout(ask, at ? settlingTime : 0);
  }

  /** The server has stopped analysing by itself. */
  forget() {
    this.#subject = 'null';
  }
}
