/** @import {Board, Game, Performance, Reviewed} from './types.js' */
import { signed } from './candidates.js';
import { fill, html, svg } from './dom.js';
import { markFor } from './marks.js';
import { verdictOn } from './opinions.js';
import { counted } from './phrases.js';
import { sideChip } from './seats.js';

const width = 320;
const height = 80;

/** @param {Performance} performance */
function ratesOf({ play, cube, luck }) {
  const withCube = cube.decisions > 0 ? `, ${cube.rate.toFixed(4)} with the cube` : '';
  return `Error rate ${play.rate.toFixed(4)} in play${withCube}; luck ${signed(luck.total)}`;
}

/** @param {Game} game @param {Board} board @param {Reviewed[]} moves @param {number} side */
function tally(game, board, moves, side) {
  /** @param {string} kind */
  const count = (kind) =>
    moves.filter(({ ply, judgement }) => judgement === kind && board.moves[ply - 1]?.side === side)
      .length;
  const parts = [
    counted(count('inaccuracy'), 'inaccuracy', 'inaccuracies'),
    counted(count('mistake'), 'mistake'),
    counted(count('blunder'), 'blunder'),
  ];
  const accuracy = board.review?.accuracy?.[side] ?? null;
  const performance = board.review?.performance?.[side];
  return html(
    'p',
    {},
    sideChip(game, side),
    html('span', { class: 'unseen' }, `${game.sides[side].name}: `),
    html(
      'span',
      {},
      accuracy !== null && html('b', {}, `${Math.round(accuracy)}% accuracy `),
      html('small', {}, parts.join(', ')),
      performance ? html('small', { class: 'rates' }, ratesOf(performance)) : null,
    ),
  );
}

/** The graph of a reviewed game, with its mistakes. */
export class Review {
  #game;
  #plies = 1;
  #graph = svg('svg', {
    class: 'graph',
    viewBox: `0 0 ${width} ${height}`,
    role: 'img',
    'aria-label': 'Evaluation by move',
  });
  #summary = html('div', { class: 'summary' });
  element = html(
    'section',
    { class: 'review' },
    html('h2', {}, 'Review'),
    this.#graph,
    this.#summary,
  );

  /** @param {Game} game @param {(ply: number) => unknown} goTo */
  constructor(game, goTo) {
    this.#game = game;
    this.#graph.addEventListener('click', (event) => {
      const box = this.#graph.getBoundingClientRect();
      const marked = event.target instanceof SVGElement && event.target.dataset.ply;
      goTo(marked ? Number(marked) : Math.round(((event.x - box.left) / box.width) * this.#plies));
    });
  }

  /** @param {Board} board @param {number} ply the one that is shown */
  show(board, ply) {
    this.element.hidden = !board.review;
    if (!board.review) return;
    const { moves, done } = board.review;
    this.#plies = Math.max(board.moves.length, 1);
    /** @param {number} at */
    const across = (at) => (at / this.#plies) * width;
    /** @param {number} advantage */
    const down = (advantage) => (0.5 - 0.45 * advantage) * height;
    const points =
      board.review.scores?.map(({ advantage }, at) => ({ ply: at + 1, advantage })) ?? moves;
    const last = points.at(-1);
    const end = done ? width : across(last?.ply ?? 0);
    const curve = points.map((move) => `${across(move.ply)},${down(move.advantage)}`).join(' ');
    const [first, second] = this.#game.sides;
    fill(
      this.#graph,
      svg('rect', { class: second.tone, width: end, height }),
      svg('polygon', {
        class: first.tone,
        points: `0,${height} 0,${down(0)} ${curve} ${end},${down(last?.advantage ?? 0)} ${end},${height}`,
      }),
      svg('line', { class: 'level', x2: width, y1: down(0), y2: down(0) }),
      svg('line', { class: 'cursor', x1: across(ply), x2: across(ply), y2: height }),
      ...moves
        .filter(({ judgement }) => markFor(judgement))
        .map((move) =>
          svg(
            'circle',
            {
              class: move.judgement,
              'data-ply': move.ply,
              cx: across(move.ply),
              cy: down(move.advantage),
              r: 5,
            },
            svg('title', {}, verdictOn(move)),
          ),
        ),
    );
    fill(
      this.#summary,
      ...(done
        ? [0, 1].map((side) => tally(this.#game, board, moves, side))
        : [html('p', {}, `Reviewing: ply ${last?.ply ?? 0} of ${board.moves.length}`)]),
    );
  }
}
