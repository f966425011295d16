/** @import {AfterSteps, Game, Move, Path, Position, Step} from './types.js' */
/** @import {Way} from './entry.js' */
import { BoardDrawing } from './board.js';
import { attempt, button, fill, html, setText } from './dom.js';
import { Entry } from './entry.js';
import { pieceIcon } from './figures.js';
import { followGestures } from './gestures.js';
import { icon } from './icons.js';
import { capitalised } from './phrases.js';
import { afterSteps, diceOf, joinedPath } from './steps.js';

/**
 * @typedef {object} Referee
 * @property {(move: string) => Promise<unknown>} play a whole turn
 * @property {(steps: string[]) => Promise<AfterSteps>} tryOut shows them, and plays nothing
 * @property {(cell: string) => unknown} explain why no piece can be placed there
 * @property {() => void} onView the board shows another view
 */

/** A board on which a person enters moves. */
export class Mover {
  #game;
  #position;
  #entry;
  #referee;
  #subject = '';
  /** The legal moves, or in a game in steps, the first steps. @type {(Move | Step)[]} */
  #first = [];
  /** The steps of this turn so far, each with what it led to. @type {AfterSteps[]} */
  #taken = [];
  /** A move or a step has been sent, and the server has not shown it yet. */
  #waiting = false;
  /** The last cell that was chosen completed a move or a step. */
  #justSent = false;
  /** What the person has done meanwhile, which is meant for the next step.
   * @type {(() => void)[] | null} */
  #early = null;
  /** The cell that a finger has touched once, on a board too fine for one touch to be trusted.
   * @type {number | null} */
  #aimed = null;
  #chooser = html('div', { class: 'chooser', role: 'group', 'aria-label': 'Choose the move' });
  /** Buttons for what cells cannot say: a pass, a step back, a move that could also go on. */
  controls = html('div', { class: 'entry-controls' });
  prompt = html('p', { class: 'prompt', 'aria-live': 'polite' });

  /** @param {Game} game @param {Position} position @param {Referee} referee */
  constructor(game, position, referee) {
    this.#game = game;
    this.#position = position;
    this.#entry = new Entry([], position.view);
    this.#referee = referee;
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
      lifts: (cell) => !this.#waiting && this.#entry.picksUp(cell),
      // The second half of a double click must not play for the other side.
      choose: (cell, rough, repeated) => (repeated && this.#justSent) || this.#choose(cell, rough),
      drop: (cell) =>
        this.#edit(
          () => (cell !== null && this.#entry.reach(cell)) || this.#entry.release(),
          false,
        ),
      release: () => this.#edit(() => this.#entry.release()),
      back: () => this.#stepBack(),
    });
  }

  /** The board as it stands after the steps so far. */
  get view() {
    return this.#taken.at(-1)?.view ?? this.#position.view;
  }

  /** The dice that are still to be played. */
  get diceLeft() {
    return diceOf(this.view, this.#entry.usedDice)
      .filter(({ used }) => !used)
      .map(({ value }) => value);
  }

  get isMidTurn() {
    return this.#taken.length > 0;
  }

  /** What has been entered stays, if the position and its moves are the same.
   * @param {Position} position @param {(Move | Step)[]} first */
  show(position, first) {
    const earlier = this.#position;
    const subject = `${position.ply} ${position.position} ${first.length}`;
    if (subject === this.#subject) return;
    this.#subject = subject;
    const justPlayed =
      position.last &&
      position.last.ply > earlier.ply &&
      position.ply <= earlier.ply + 2 &&
      this.#entry.cells.length === 0 &&
      !this.isMidTurn;
    this.#position = position;
    this.#first = first;
    this.#taken = [];
    this.#early = null;
    const near = Math.abs(position.ply - earlier.ply) <= 4;
    this.#beginStep(justPlayed ? position.last?.paths[0] : null, near);
  }

  /** Takes the next step as it was typed. Throws if that is none. @param {string} text */
  async type(text) {
    const entry = this.#entry;
    const after = await this.#referee.tryOut([...this.#taken.map(({ last }) => last.token), text]);
    if (entry !== this.#entry) return;
    if (after.last.turn !== null) await this.#referee.play(after.last.turn);
    else {
      this.#taken.push(after);
      this.#beginStep(after.last.paths[0]);
    }
  }

  flip() {
    this.board.flipped = !this.board.flipped;
    this.#refresh();
  }

  /** @param {Path | null} path that led here @param {boolean} animated */
  #beginStep(path = null, animated = true) {
    this.#entry = new Entry(this.#taken.at(-1)?.steps ?? this.#first, this.view);
    this.#waiting = false;
    this.#aimed = null;
    this.board.show(this.view, path, animated);
    this.#refresh();
    this.#referee.onView();
  }

  /** @param {number} cell @param {boolean} rough */
  #choose(cell, rough = false) {
    this.#justSent = false;
    if (this.#waiting) {
      this.#early?.push(() => this.#choose(cell, rough));
      return;
    }
    const entry = this.#entry;
    const placing = entry.places && entry.cells.length === 0;
    const open = entry.next.includes(cell);
    const { name, piece } = this.view.cells[cell];
    if (placing && !open && name && !piece && !this.isMidTurn && this.#first.length > 0)
      this.#referee.explain(name);
    this.#aimed = placing && open && rough && this.#aimed !== cell ? cell : null;
    if (this.#aimed === null) this.#edit(() => entry.choose(cell));
    else this.#refresh();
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
    const view = path.cells.length > 1 ? afterSteps(this.view, path) : this.view;
    this.board.show(view, { ...path, cells: path.cells.slice(from) }, animated);
    const [only, ...others] = new Set(entry.complete.map(({ move }) => move));
    const isWhole =
      only && others.length === 0 && entry.cells.length > 0 && entry.next.length === 0;
    if (isWhole && !this.#needsConfirming) this.#send(only);
    else this.#refresh();
    if (isWhole && this.board.element.contains(document.activeElement))
      this.controls.querySelector('button')?.focus();
    this.#referee.onView();
  }

  /** As at a real board, a turn with dice can be taken back until they are picked up. */
  get #needsConfirming() {
    return this.#entry.usedDice.length > 0;
  }

  #stepBack() {
    if (this.#waiting) {
      this.#early?.push(() => this.#stepBack());
    } else if (this.#entry.cells.length === 0 && this.#aimed === null && this.isMidTurn) {
      this.#taken.pop();
      this.#beginStep();
    } else {
      this.#aimed = null;
      this.#edit(() => this.#entry.back());
    }
  }

  #cancelChoice() {
    this.#stepBack();
    this.board.element.focus();
  }

  /** @param {Move | Step} move */
  async #send(move) {
    this.#waiting = this.#justSent = true;
    this.#refresh();
    const entry = this.#entry;
    const turn = 'turn' in move ? move.turn : move.token;
    /** @type {(() => void)[]} */
    const early = [];
    this.#early = turn === null ? early : null;
    await attempt(() => (turn === null ? this.type(move.token) : this.#referee.play(turn)));
    if (this.#early === early && entry !== this.#entry) for (const action of early) action();
    if (entry !== this.#entry) return;
    // It was refused, or never arrived.
    this.#waiting = false;
    this.#edit(() => (this.#entry.cells = []));
  }

  #refresh() {
    this.#markCells();
    this.#offerButtons();
    setText(this.prompt, this.#first.length > 0 ? this.view.prompt : '');
  }

  #markCells() {
    const entry = this.#entry;
    const { next, cells, path } = entry;
    const { mover, last } = this.#position;
    const taken = this.#taken.map((after) => after.last.paths[0]?.cells ?? []);
    if (this.#waiting) {
      this.board.mark({
        last: { ...path, cells: [...taken.flat(), ...cells] },
        usedDice: entry.usedDice,
      });
      return;
    }
    const free = this.view.cells.filter((cell) => cell.name && !cell.piece).length;
    const starting = entry.held === null && !entry.places;
    // Marks on nearly every cell would say nothing.
    const nearlyAll =
      entry.places && !this.isMidTurn && next.length >= (free <= 12 ? free : free / 2);
    this.board.mark({
      last: this.isMidTurn ? joinedPath(taken) : last?.paths[0],
      mover,
      aimed: this.#aimed,
      selected: path.in_pairs ? cells.slice(cells.length - (cells.length % 2)) : cells,
      targets: next,
      distant: entry.distant,
      usedDice: entry.usedDice,
      dotted: !starting && !nearlyAll,
      movable: starting && (path.in_pairs || next.length <= 3) ? next : [],
    });
  }

  #offerButtons() {
    const entry = this.#entry;
    const active = !this.#waiting;
    const aimed = this.#aimed;
    const ways = active
      ? entry.complete.filter(
          ({ move, path }, at, all) =>
            all.findIndex((way) => way.move === move && way.path.label === path.label) === at,
        )
      : [];
    const mustChoose = ways.length > 1 && entry.cells.length > 0 && entry.next.length === 0;
    const hadFocus =
      this.controls.contains(document.activeElement) ||
      this.#chooser.contains(document.activeElement);
    const byKeys = document.activeElement?.matches(':focus-visible');
    const backButton = () =>
      button({ 'data-repeats': true }, () => this.#stepBack(), icon('undo'), 'Step back');
    fill(
      this.controls,
      active &&
        aimed !== null &&
        button(
          { class: 'primary' },
          () => this.#choose(aimed),
          `Play ${this.view.cells[aimed].name}`,
        ),
      ...(mustChoose || aimed !== null ? [] : ways.map((way) => this.#wayButton(way))),
      active && (entry.cells.length > 1 || this.isMidTurn) && !mustChoose && backButton(),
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
    else if (hadFocus)
      (this.controls.querySelector('button') ?? (byKeys ? this.board.element : null))?.focus();
  }

  /** @param {Way} way */
  #wayButton({ move, path }) {
    const hasArt = this.#game.art.some((art) => art.kind === path.label);
    const name = path.label
      ? capitalised(path.label)
      : path.cells.length > 0
        ? `${this.#needsConfirming ? 'Confirm' : 'Play'} ${move.move}`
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
