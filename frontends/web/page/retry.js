/** @import {BoardLine} from './api.js' */
/** @import {Cursor} from './cursor.js' */
/** @import {Game, Reviewed} from './types.js' */

import { button, html, redraw } from './dom.js';
import { markFor } from './marks.js';
import { reviewedAt } from './opinions.js';
import { sentence } from './phrases.js';

/** Lets a person look for a better move than one that the review has marked. */
export class Retry {
  #game;
  #cursor;
  #line;
  #onChange;
  /** @type {Reviewed | null} */
  #mistake = null;
  /** What there is to say of the last try. */
  #answer = '';
  #solved = false;
  element = html('div', { class: 'retry' });

  /** @param {Game} game @param {Cursor} cursor @param {BoardLine} line @param {() => void} onChange */
  constructor(game, cursor, line, onChange) {
    this.#game = game;
    this.#cursor = cursor;
    this.#line = line;
    this.#onChange = onChange;
  }

  /** Meanwhile the page keeps the answer to itself. */
  get isOpen() {
    return this.#mistake !== null && !this.#solved;
  }

  /** A move has been tried from the node `at`. @param {string[]} at @param {string} move */
  async judge(at, move) {
    const mistake = this.#mistake;
    if (!mistake || at.length !== mistake.ply - 1) return;
    const { node } = this.#cursor;
    this.#say('Thinking…');
    try {
      /** @type {Pick<Reviewed, 'judgement' | 'score'>} */
      const { judgement, score } = node.inGame
        ? mistake
        : node.move === mistake.best.move
          ? { judgement: 'sound', score: mistake.best.score }
          : await this.#line.post('judge', { at, move });
      if (this.#mistake !== mistake) return;
      const verdict = node.inGame
        ? 'is the move of the game'
        : judgement === 'sound'
          ? 'is a good move'
          : `is ${judgement === 'inaccuracy' ? 'an' : 'a'} ${judgement} too`;
      this.#say(`${node.move} ${verdict} (${score}).`, judgement === 'sound');
    } catch (error) {
      this.#say(sentence(error));
    }
  }

  /** @param {boolean} allowed */
  show(allowed) {
    const { node, tree, board } = this.#cursor;
    const start = this.#mistake && tree.game[this.#mistake.ply - 1];
    if (node !== start && node.up !== start) this.#mistake = null;
    const mistake = this.#mistake;
    const marked = board.review?.moves.filter(({ judgement }) => markFor(judgement)) ?? [];
    const offered =
      !mistake && allowed ? marked.find((one) => one === reviewedAt(this.#cursor)) : undefined;
    const next = marked.find(
      ({ ply }) =>
        mistake && ply > mistake.ply && tree.game[ply].side === tree.game[mistake.ply].side,
    );
    this.element.hidden = !mistake && !offered;
    redraw(this.element, [mistake?.ply, offered?.ply, node === start, this.#answer], () => {
      if (!mistake)
        return [offered ? button({}, () => this.#begin(offered), 'Try this move again') : null];
      const played = tree.game[mistake.ply];
      const task = `Find a better move for ${this.#game.sides[played.side].name} than ${played.move}.`;
      const reveal = () =>
        this.#say(`${mistake.best.move} was best (${mistake.best.score}).`, true);
      return [
        html('p', { role: 'status' }, node === start && !this.#solved ? task : this.#answer),
        !this.#solved &&
          node !== start &&
          button({ class: 'primary' }, () => this.#begin(mistake), 'Try again'),
        !this.#solved && button({}, reveal, 'Show the answer'),
        next
          ? button(
              { class: this.#solved ? 'primary' : null },
              () => this.#begin(next),
              'Next mistake',
            )
          : null,
        button({}, () => this.#end(mistake), 'Done'),
      ];
    });
  }

  /** @param {Reviewed} mistake */
  #begin(mistake) {
    [this.#mistake, this.#answer, this.#solved] = [mistake, '', false];
    this.#cursor.goTo(this.#cursor.tree.game[mistake.ply - 1]);
  }

  /** @param {Reviewed} mistake */
  #end(mistake) {
    this.#mistake = null;
    this.#cursor.goTo(this.#cursor.tree.game[mistake.ply]);
  }

  /** @param {string} answer */
  #say(answer, solved = false) {
    [this.#answer, this.#solved] = [answer, solved];
    this.#onChange();
  }
}
