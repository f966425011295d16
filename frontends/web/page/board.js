/** @import {Game, Label, Path, Side, View} from './types.js' */
/** @import {Point} from './layout.js' */
import { fill, svg } from './dom.js';
import {
  arrowFigure,
  describeCell,
  diceFigures,
  labelFigure,
  outline,
  pieceFigure,
} from './figures.js';
import { isPoint, Layout, pointLength, rectangle } from './layout.js';
import { aimFigure, highlightFigures, lastMoveFigures, territoryFigures } from './markers.js';
import { diceOf, explainChange, journeysOf, sameStack } from './steps.js';
import { edgeFigures, lineFigures, table } from './surface.js';

/**
 * @typedef {{last?: Path, selected?: number[], targets?: number[], distant?: number[],
 *   usedDice?: number[], dotted?: boolean,
 *   movable?: number[], mover?: Side, aimed?: number | null}} Marks
 */

const stepTime = 170;
const calm = matchMedia('(prefers-reduced-motion: reduce)');

/** @param {Point} point */
export function translation({ x, y }) {
  return `translate(${x}px, ${y}px)`;
}

/** Draws the views of one game. It redraws only the cells that change, and animates the change. */
export class BoardDrawing {
  #game;
  #flipped = false;
  #labelled = '';
  #tiles = svg('g');
  #edges = svg('g');
  #lines = svg('g', { class: 'rulings' });
  #labels = svg('g', { 'aria-hidden': 'true' });
  #marks = svg('g', { class: 'marks' });
  #pieces = svg('g', { class: 'pieces', 'aria-hidden': 'true' });
  #notes = svg('g');
  #dots = svg('g', { class: 'dots' });
  #dice = svg('g', { role: 'img' });
  #arrows = svg('g', { class: 'arrows' });
  /** @type {SVGGElement[]} */
  #stacks = [];
  /** Each cell's own element, which takes clicks and focus. @type {SVGGElement[]} */
  cells = [];
  element = svg(
    'svg',
    { class: 'board', role: 'group', 'aria-label': 'Board' },
    this.#tiles,
    this.#marks,
    this.#labels,
    this.#pieces,
    this.#notes,
    this.#dots,
    this.#dice,
    this.#arrows,
  );

  /** @param {Game} game @param {View} view */
  constructor(game, view) {
    this.#game = game;
    this.view = view;
    this.layout = this.#build();
  }

  get flipped() {
    return this.#flipped;
  }

  set flipped(flipped) {
    this.#flipped = flipped;
    this.layout = this.#build();
  }

  /** For a view with other cells. @param {View} view */
  replace(view) {
    this.view = view;
    this.layout = this.#build();
  }

  /** @param {View} view @param {Path | null} path that led to it @param {boolean} animated */
  show(view, path = null, animated = true) {
    const before = this.view;
    this.view = view;
    view.cells.forEach((cell, index) => {
      if (!sameStack(cell, before.cells[index])) this.#drawStack(index);
    });
    /** @param {'labels' | 'lines' | 'edges'} part */
    const differs = (part) => JSON.stringify(view[part]) !== JSON.stringify(before[part]);
    if (differs('labels')) this.label(undefined);
    if (differs('lines') || differs('edges')) this.#drawLines(this.layout);
    this.#drawNotes(this.layout);
    if (String(view.dice) !== String(before.dice)) this.#drawDice(this.layout);
    if (animated && !calm.matches) this.#animate(before, path);
  }

  /** @param {Marks} marks */
  mark({
    last,
    selected = [],
    targets = [],
    distant = [],
    usedDice = [],
    dotted = false,
    movable = [],
    mover = 0,
    aimed = null,
  }) {
    const alerts = this.view.cells.flatMap((cell, index) => (cell.alert ? [index] : []));
    // A dot is easily lost on a stack or in a tray, so these light up whole.
    const goals = (dotted ? [...targets, ...distant] : []).filter(
      (index) => isPoint(this.view.cells[index]) || this.view.cells[index].shape === 'tray',
    );
    fill(
      this.#marks,
      ...Object.entries({ last: last?.cells ?? [], goal: goals, selected, alert: alerts }).flatMap(
        ([kind, indexes]) =>
          [...new Set(indexes)].map((index) =>
            outline(this.layout, index, `${kind} ${this.view.cells[index].shape}`),
          ),
      ),
    );
    /** @param {number} index @param {string} kind */
    const ring = (index, kind) => {
      const cell = this.view.cells[index];
      const { x, y } = this.layout.slot(
        index,
        Math.max(cell.count - (kind === 'movable' ? 1 : 0), 0),
      );
      const covered = cell.count > (isPoint(cell) && kind !== 'movable' ? pointLength - 1 : 0);
      return svg('circle', {
        class: `${kind} ${covered ? 'ring' : 'dot'}${goals.includes(index) ? ' bright' : ''}`,
        cx: x,
        cy: y,
        r: !covered ? (goals.includes(index) ? 24 : 15) : isPoint(cell) ? 48 : 45,
      });
    };
    fill(
      this.#dots,
      ...(last ? lastMoveFigures(this.#game, this.layout, this.view, last) : []),
      aimed !== null && aimFigure(this.#game, this.layout, aimed, mover),
      ...movable.map((index) => ring(index, 'movable')),
      ...(dotted ? targets : []).map((index) => ring(index, 'target')),
      ...distant.map((index) => ring(index, 'distant')),
    );
    this.#greyDice(usedDice);
    this.element.dataset.mover = this.#game.sides[mover].tone;
    this.cells.forEach((element, index) => {
      if (!element.role) return;
      element.classList.toggle('open', targets.includes(index) || distant.includes(index));
      element.ariaPressed = selected.includes(index) ? 'true' : null;
      element.ariaDescription = targets.includes(index)
        ? 'can be chosen'
        : distant.includes(index)
          ? 'can be reached in several steps'
          : null;
    });
  }

  /** @param {{path: Path, kind: string}[]} arrows the first goes on top */
  point(arrows) {
    fill(
      this.#arrows,
      ...[...arrows]
        .reverse()
        .map(({ path, kind }) =>
          svg(
            'g',
            { class: kind },
            ...journeysOf(path).map((journey) => arrowFigure(this.#waypoints(journey, this.view))),
            kind.startsWith('drawn') && svg('text', this.layout.slot(path.cells[0]), path.label),
          ),
        ),
    );
  }

  /** @param {Label[] | undefined} labels in place of the view's own */
  label(labels) {
    const wanted = labels ?? this.view.labels;
    if (JSON.stringify(wanted) !== this.#labelled) this.#drawLabels(this.layout, wanted);
  }

  /** The element of a cell's uppermost piece. @param {number} index @param {number} below */
  topPiece(index, below = 0) {
    const pieces = this.#stacks[index].children;
    return /** @type {SVGGElement | undefined} */ (pieces[Math.max(pieces.length - 1 - below, 0)]);
  }

  /** Lets a cell's pieces pass over all others. @param {number} index */
  raise(index) {
    this.#pieces.append(this.#stacks[index]);
  }

  /** @param {number} index */
  redraw(index) {
    this.#drawStack(index);
  }

  #build() {
    const layout = new Layout(this.view, this.#flipped, this.#game.has_chance);
    this.layout = layout;
    const { x, y, width, height } = rectangle(layout.whole);
    this.element.setAttribute('viewBox', `${x} ${y} ${width} ${height}`);
    this.element.classList.toggle('tiled', layout.tiled);
    this.element.dataset.nearSide = this.#flipped ? '1' : '0';
    this.element.dataset.surface = layout.surface;
    const felted =
      layout.surface !== 'wood' &&
      this.view.cells.some(
        (cell) => isPoint(cell) || (cell.shape === 'square' && cell.shade === 'plain'),
      );
    this.element.classList.toggle('felted', felted);
    this.element.style.setProperty('--label', `${layout.labelSize}px`);
    this.cells = this.view.cells.map((cell, index) => {
      const box = layout.boxes[index];
      return svg(
        'g',
        {
          class: `cell ${cell.shape} ${cell.shade}`,
          'data-cell': index,
          role: cell.name ? 'button' : null,
        },
        (isPoint(cell) || cell.shape === 'intersection') &&
          svg('rect', { class: 'reach', ...rectangle(box) }),
        outline(layout, index, 'tile'),
        cell.captioned &&
          svg('text', { class: 'caption', x: box.left + 5, y: box.top + 12 }, cell.name),
      );
    });
    // An intersection's tile only shows under the pointer, as the stone that would cover the lines.
    const onLines = this.view.cells.some((cell) => cell.shape === 'intersection');
    const layers = onLines ? [this.#lines, ...this.cells] : [...this.cells, this.#lines];
    fill(this.#tiles, ...table(layout), this.#edges, ...layers);
    this.#stacks = this.view.cells.map((cell) => svg('g', { class: cell.shape }));
    fill(this.#pieces, ...this.#stacks);
    this.view.cells.forEach((_, index) => this.#drawStack(index));
    this.#drawLabels(layout);
    this.#drawLines(layout);
    this.#drawNotes(layout);
    this.#drawDice(layout);
    for (const layer of [this.#marks, this.#dots, this.#arrows]) fill(layer);
    return layout;
  }

  /** @param {number} index */
  #drawStack(index) {
    const cell = this.view.cells[index];
    const piece = cell.piece;
    const shown = Math.min(cell.count, isPoint(cell) ? pointLength : 1);
    fill(
      this.#stacks[index],
      ...Array.from({ length: shown }, (_, slot) => {
        const holder = svg(
          'g',
          {},
          piece &&
            pieceFigure(
              this.#game,
              piece,
              slot === shown - 1 && cell.count > shown ? cell.count : 1,
              cell.shape,
            ),
        );
        holder.style.transform = translation(this.layout.slot(index, slot));
        return holder;
      }),
    );
  }

  /** @param {Layout} layout */
  #drawLines(layout) {
    fill(this.#edges, ...edgeFigures(this.#game, layout, this.view.edges));
    fill(this.#lines, ...lineFigures(layout, this.view));
  }

  /** What the view says about its cells, to the eye and to a screen reader.
   * @param {Layout} layout */
  #drawNotes(layout) {
    const { view } = this;
    fill(
      this.#notes,
      ...territoryFigures(this.#game, layout, view),
      ...highlightFigures(layout, view),
    );
    view.cells.forEach((cell, index) => {
      if (!cell.name) return;
      const element = this.cells[index];
      const description = describeCell(this.#game, cell, view.marks.includes(index));
      if (element.ariaLabel !== description) element.ariaLabel = description;
      element.classList.toggle('vacant', !cell.piece);
    });
  }

  /** @param {Layout} layout @param {Label[]} labels */
  #drawLabels(layout, labels = this.view.labels) {
    this.#labelled = JSON.stringify(labels);
    fill(this.#labels, ...labels.map((label) => labelFigure(this.#game, layout, label)));
  }

  /** @param {Layout} layout */
  #drawDice(layout) {
    fill(this.#dice, ...(layout.dice ? diceFigures(diceOf(this.view, []), layout.dice) : []));
    this.#dice.ariaHidden = String(this.view.dice.length === 0);
    this.#greyDice([]);
  }

  /** @param {number[]} used */
  #greyDice(used) {
    diceOf(this.view, used).forEach((die, at) =>
      this.#dice.children[at]?.classList.toggle('used', die.used),
    );
    this.#dice.ariaLabel = `Dice: ${this.view.dice.join(' and ')}${used.length > 0 ? `; played ${used.join(', ')}` : ''}`;
  }

  /** From the top of the first cell's pieces to just above those of the others.
   * @param {number[]} journey @param {View} view */
  #waypoints(journey, view) {
    return journey.map((index, step) =>
      this.layout.slot(index, Math.max(view.cells[index].count - (step === 0 ? 1 : 0), 0)),
    );
  }

  // The pieces are already where they belong, so an animation can be cut short at any time.
  /** @param {View} before @param {Path | null} path */
  #animate(before, path) {
    const { journeys, appeared, gone } = explainChange(before, this.view, path);
    let delay = 0;
    journeys.forEach((journey, number) => {
      const end = journey[journey.length - 1];
      const laterArrivals = journeys
        .slice(number + 1)
        .filter((other) => other.at(-1) === end).length;
      const piece = this.topPiece(end, laterArrivals);
      if (!piece) return;
      const stops = [
        ...this.#waypoints(journey, before).slice(0, -1).map(translation),
        piece.style.transform,
      ];
      const duration = stepTime * (journey.length - 1);
      this.raise(end);
      piece.animate(
        stops.map((transform) => ({ transform, easing: 'ease-in-out' })),
        { duration, delay, fill: 'backwards' },
      );
      if (path?.in_pairs || path?.step_lengths?.length) delay += duration;
    });
    // In a turn of several steps, what comes and goes waits for the step before it.
    const inSteps = (path?.step_lengths?.length ?? 0) > 1;
    for (const index of appeared) {
      const waits = inSteps && path?.cells.lastIndexOf(index) !== 0;
      this.topPiece(index)?.firstElementChild?.animate(
        { transform: [waits ? 'scale(0)' : 'scale(0.6)', 'none'] },
        { duration: stepTime, easing: 'ease-out', delay: waits ? delay : 0, fill: 'backwards' },
      );
    }
    const longest = Math.max(inSteps ? 4 : 2, ...journeys.map((journey) => journey.length)) - 1;
    for (const index of gone) {
      const { piece, count, shape } = before.cells[index];
      const ghost = svg('g', {}, piece && pieceFigure(this.#game, piece, 1, shape));
      ghost.style.transform = translation(this.layout.slot(index, count - 1));
      this.#pieces.prepend(ghost);
      ghost.animate({ opacity: [1, 1, 0] }, stepTime * longest).onfinish = () => ghost.remove();
    }
  }
}
