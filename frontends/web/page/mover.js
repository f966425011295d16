/** @import {Game, Move, Position} from './types.js' */
/** @import {Way} from './entry.js' */
import { BoardDrawing } from './board.js';
import { button, fill, html } from './dom.js';
import { Entry } from './entry.js';
import { pieceIcon } from './figures.js';
import { followGestures } from './gestures.js';
import { icon } from './icons.js';
import { capitalised } from './phrases.js';
import { afterSteps } from './steps.js';

/** A board on which a person enters moves. */
export class Mover {
  #game;
  #position;
  #entry;
  #play;
  #subject = '';
  /** A move has been sent, and the server has not shown it yet. */
  #waiting = false;
  #chooser = html('div', { class: 'chooser', role: 'group', 'aria-label': 'Choose the move' });
  /** Buttons for what cells cannot say: a pass, a step back, a move that could also go on. */
  controls = html('div', { class: 'entry-controls' });

  /** @param {Game} game @param {Position} position @param {(move: Move) => Promise<unknown>} play */
  constructor(game, position, play) {
    this.#game = game;
    this.#position = position;
    this.#entry = new Entry([], position.view);
    this.#play = play;
    this.board = new BoardDrawing(game, position.view);
    this.element = html('div', { class: 'board-holder' }, this.board.element, this.#chooser);
    this.#chooser.addEventListener(
      'keydown',
      (event) => event.key === 'Escape' && this.#cancelChoice(),
    );
    this.#chooser.addEventListener(
      'pointerdown',
      (event) => event.target === this.#chooser && this.#stepBack(),
    );
    followGestures(this.board, {
      holds: (cell) => !this.#waiting && this.#entry.held === cell,
      choose: (cell) => this.#edit(() => this.#entry.choose(cell)),
      drop: (cell) =>
        this.#edit(
          () => (cell !== null && this.#entry.reach(cell)) || this.#entry.release(),
          false,
        ),
      release: () => this.#edit(() => this.#entry.release()),
      back: () => this.#stepBack(),
    });
  }

  /** What has been entered stays, if the position and its moves are the same.
   * @param {Position} position @param {Move[]} legal */
  show(position, legal) {
    const earlier = this.#position;
    const subject = `${position.ply} ${position.position} ${legal.length}`;
    if (subject === this.#subject) return;
    this.#subject = subject;
    const justPlayed =
      position.last &&
      position.last.ply > earlier.ply &&
      position.ply <= earlier.ply + 2 &&
      this.#entry.cells.length === 0;
    this.#position = position;
    this.#entry = new Entry(legal, position.view);
    this.#waiting = false;
    const near = Math.abs(position.ply - earlier.ply) <= 4;
    this.board.show(position.view, justPlayed ? position.last?.paths[0] : null, near);
    this.#refresh();
  }

  flip() {
    this.board.flipped = !this.board.flipped;
    this.#refresh();
  }

  /** @param {() => unknown} change @param {boolean} animated */
  #edit(change, animated = true) {
    if (this.#waiting) return;
    const entry = this.#entry;
    const before = entry.cells;
    change();
    const { path } = entry;
    const from = path.in_pairs
      ? before.length - (before.length % 2)
      : Math.max(before.length - 1, 0);
    const view =
      path.cells.length > 1 ? afterSteps(this.#position.view, path) : this.#position.view;
    this.board.show(view, { ...path, cells: path.cells.slice(from) }, animated);
    const [only, ...others] = new Set(entry.complete.map(({ move }) => move));
    if (only && others.length === 0 && entry.cells.length > 0 && entry.next.length === 0)
      this.#send(only);
    else this.#refresh();
  }

  #stepBack() {
    this.#edit(() => this.#entry.back());
  }

  #cancelChoice() {
    this.#stepBack();
    this.board.element.focus();
  }

  /** @param {Move} move */
  async #send(move) {
    this.#waiting = true;
    this.#refresh();
    const entry = this.#entry;
    await this.#play(move);
    if (entry !== this.#entry) return;
    // It was refused, or never arrived.
    this.#waiting = false;
    this.#edit(() => (this.#entry.cells = []));
  }

  #refresh() {
    this.#markCells();
    this.#offerButtons();
  }

  #markCells() {
    const entry = this.#entry;
    if (this.#waiting) {
      this.board.mark({ last: entry.cells });
      return;
    }
    const { view, last } = this.#position;
    const { next, cells, path } = entry;
    const free = view.cells.filter((cell) => cell.name && !cell.piece).length;
    const starting = entry.held === null && !entry.places;
    // Marks on nearly every cell would say nothing.
    const nearlyAll = entry.places && next.length >= (free <= 12 ? free : free / 2);
    this.board.mark({
      last: last?.paths[0]?.cells,
      selected: path.in_pairs ? cells.slice(cells.length - (cells.length % 2)) : cells,
      targets: next,
      dotted: !starting && !nearlyAll,
      movable: starting && (path.in_pairs || next.length <= 3) ? next : [],
    });
  }

  #offerButtons() {
    const entry = this.#entry;
    const active = !this.#waiting;
    const ways = active ? entry.complete : [];
    const mustChoose = ways.length > 1 && entry.cells.length > 0 && entry.next.length === 0;
    const hadFocus =
      this.controls.contains(document.activeElement) ||
      this.#chooser.contains(document.activeElement);
    const backButton = () => button({}, () => this.#stepBack(), icon('undo'), 'Step back');
    fill(
      this.controls,
      ...(mustChoose ? [] : ways.map((way) => this.#wayButton(way))),
      active && entry.cells.length > 1 && !mustChoose && backButton(),
    );
    fill(
      this.#chooser,
      mustChoose &&
        html(
          'div',
          {},
          ...ways.map((way) => this.#wayButton(way)),
          button(
            { class: 'quiet', 'aria-label': 'Cancel' },
            () => this.#cancelChoice(),
            icon('remove'),
          ),
        ),
    );
    if (mustChoose) this.#chooser.querySelector('button')?.focus({ preventScroll: true });
    else if (hadFocus) this.controls.querySelector('button')?.focus();
  }

  /** @param {Way} way */
  #wayButton({ move, path }) {
    const hasArt = this.#game.art.some((art) => art.kind === path.label);
    const name = path.label
      ? capitalised(path.label)
      : path.cells.length > 0
        ? `Play ${move.move}`
        : capitalised(move.move);
    const piece = { owner: this.#position.mover, kind: path.label, letters: '', glyph: '' };
    return button(
      { class: hasArt ? null : 'primary' },
      () => this.#send(move),
      hasArt && pieceIcon(this.#game, piece),
      name,
    );
  }
}
