/** @import {Findings, Game, Opinion} from './types.js' */
import { candidateElements } from './candidates.js';
import { fill, html } from './dom.js';
import { sentence } from './phrases.js';

/** Who stands better, as a bar beside the board. */
export class EvaluationBar {
  #game;
  #share = html('div');
  element = html(
    'div',
    { class: 'evaluation', role: 'meter', 'aria-valuemin': -1, 'aria-valuemax': 1 },
    this.#share,
  );

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.element.ariaLabel = `${game.sides[0].name}'s advantage`;
    this.element.classList.add(game.sides[1].tone);
    this.#share.classList.add(game.sides[0].tone);
    this.show(undefined);
  }

  /** @param {Opinion | undefined} opinion none where nothing is known of the position */
  show(opinion) {
    const advantage = opinion?.advantage ?? 0;
    this.#share.style.height = `${50 + 50 * advantage}%`;
    this.element.classList.toggle('unknown', !opinion);
    this.element.ariaValueNow = advantage.toFixed(2);
    this.element.ariaValueText = this.element.title = opinion
      ? `${opinion.score} for ${this.#game.sides[0].name}`
      : 'Not known';
  }

  /** @param {boolean} flipped */
  face(flipped) {
    this.element.classList.toggle('flipped', flipped);
  }
}

/** @param {Findings | null} findings @param {string} side that the scores are for */
function progressOf(findings, side) {
  if (!findings) return 'Thinking…';
  if (findings.error) return sentence(findings.error);
  if (findings.lines.length === 0) return 'No move to choose';
  if (findings.table) return `The endgame tables give the mover a ${findings.table}`;
  return `For ${side}, at depth ${findings.depth}${findings.done ? '' : '…'}`;
}

/** The switch for the computer's analysis, and its best lines. */
export class Lines {
  #switch = html('input', { type: 'checkbox', role: 'switch' });
  #depth = html('small');
  #list = html('ol', { class: 'lines', 'aria-label': 'Best lines' });
  #candidates = html('div', { class: 'candidates' });
  element = html(
    'div',
    { class: 'analysis' },
    html('div', { class: 'row' }, html('label', {}, this.#switch, 'Analysis'), this.#depth),
    this.#list,
    this.#candidates,
  );

  #game;

  /** @param {Game} game @param {boolean} wanted @param {() => void} onSwitch */
  constructor(game, wanted, onSwitch) {
    this.#game = game;
    this.#switch.checked = wanted;
    this.#switch.addEventListener('change', onSwitch);
  }

  get wanted() {
    return this.#switch.checked && !this.element.hidden;
  }

  /** @param {Findings | null} findings @param {Findings | null} hint */
  show(findings, hint) {
    const lines = findings?.lines ?? [];
    const hasStakes = this.#game.grades.length > 0;
    const side = hasStakes ? 'the mover' : this.#game.sides[0].name;
    const listed = hasStakes ? (findings ?? hint) : null;
    this.#list.hidden = !this.wanted || hasStakes;
    this.#candidates.hidden = !hasStakes || !(this.wanted || hint);
    this.#depth.textContent = this.wanted ? progressOf(findings, side) : '';
    fill(this.#candidates, ...(listed?.lines.length ? candidateElements(this.#game, listed) : []));
    fill(
      this.#list,
      ...lines.map(({ score, pv }) =>
        html(
          'li',
          {},
          html('b', {}, score),
          ' ',
          pv.join(pv.some((move) => move.includes(' ')) ? ', ' : ' '),
        ),
      ),
    );
  }
}
