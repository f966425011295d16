/** @import {Game, Piece, View} from './types.js' */
/** @import {BoardDrawing} from './board.js' */
import { button, fill, html } from './dom.js';
import { field, menu } from './fields.js';
import { pieceIcon, pieceName } from './figures.js';
import { followGestures } from './gestures.js';
import { icon } from './icons.js';
import { isPoint } from './layout.js';
import { afterSteps, samePiece } from './steps.js';

/** Sets up a position on a board: with a piece chosen, clicks place it; with none, pieces move. */
export class Editor {
  #game;
  #board;
  #onEdit;
  /** @type {Piece[]} */
  #palette = [];
  /** @type {Piece | 'move' | 'remove'} */
  #tool = 'move';
  /** @type {number | null} */
  #held = null;
  #tools = html('div', { class: 'palette', role: 'group', 'aria-label': 'Pieces to place' });

  /** @param {Game} game @param {BoardDrawing} board @param {() => void} onEdit
   * @param {() => unknown} onReset */
  constructor(game, board, onEdit, onReset) {
    this.#game = game;
    this.#board = board;
    this.#onEdit = onEdit;
    this.mover = menu(
      game.sides.map(({ name }, side) => [String(side), name]),
      '0',
    );
    this.mover.addEventListener('change', onEdit);
    const clear = button(
      {},
      () =>
        this.#edit({
          ...board.view,
          cells: board.view.cells.map((cell) => ({ ...cell, piece: null, count: 0, alert: false })),
        }),
      'Clear the board',
    );
    this.element = html(
      'div',
      { class: 'editor', hidden: true },
      this.#tools,
      html(
        'div',
        { class: 'fields' },
        field('To move', this.mover),
        clear,
        button({}, onReset, 'Start afresh'),
      ),
    );
    followGestures(board, {
      holds: (cell) => this.#held === cell,
      lifts: (cell) =>
        this.#tool === 'move' && this.#held === null && board.view.cells[cell].piece !== null,
      choose: (cell) => this.element.hidden || this.#touch(cell),
      drop: (cell) => this.#carry(cell),
      release: () => this.#hold(null),
      back: () => this.#hold(null),
    });
  }

  /** @param {Piece[]} palette none hides the editor */
  offer(palette) {
    this.#palette = palette;
    this.element.hidden = palette.length === 0;
    this.#board.element.classList.toggle('editable', palette.length > 0);
    /** @param {Piece | 'move' | 'remove'} tool @param {string} name @param {Node | string} face */
    const toolButton = (tool, name, face) => {
      const element = button(
        { 'aria-label': name, title: name, 'aria-pressed': String(tool === 'move') },
        () => {
          this.#tool = tool;
          this.#hold(null);
          for (const other of this.#tools.querySelectorAll('button'))
            other.ariaPressed = String(other === element);
        },
        face,
      );
      return element;
    };
    this.#tool = 'move';
    this.#hold(null);
    /** @param {Piece} piece */
    const rank = (piece) => palette.findIndex(({ kind }) => kind === piece.kind);
    const rows = [0, 1, null].map((owner) =>
      html(
        'div',
        {},
        ...palette
          .filter((piece) => piece.owner === owner)
          .sort((one, other) => rank(one) - rank(other))
          .map((piece) =>
            toolButton(piece, pieceName(this.#game, piece), pieceIcon(this.#game, piece)),
          ),
      ),
    );
    rows[2].append(
      toolButton('move', 'Move pieces', 'Move'),
      toolButton('remove', 'Remove pieces', icon('remove')),
    );
    fill(this.#tools, ...rows);
  }

  /** The board as the server takes it. */
  value() {
    const cells = this.#board.view.cells.map(({ piece, count }) => {
      const index = this.#palette.findIndex(
        (known) => known.owner === piece?.owner && known.kind === piece.kind,
      );
      return index < 0 ? null : { piece: index, count };
    });
    return { cells, mover: Number(this.mover.value) };
  }

  /** @param {number} index */
  #touch(index) {
    const cell = this.#board.view.cells[index];
    const tool = this.#tool;
    if (!cell.name) return;
    if (tool === 'move') {
      if (this.#held === null) this.#hold(cell.piece ? index : null);
      else this.#carry(index);
    } else if (
      tool === 'remove' ||
      (samePiece(cell.piece, tool) && !isPoint(cell) && cell.shape !== 'tray')
    ) {
      this.#put(index, cell.piece, cell.count - 1);
    } else {
      this.#put(index, tool, samePiece(cell.piece, tool) ? cell.count + 1 : 1);
    }
  }

  /** @param {number | null} to null is off the board */
  #carry(to) {
    const from = this.#held;
    const { cells } = this.#board.view;
    this.#hold(null);
    if (from === null || from === to) return;
    if (to === null) this.#put(from, cells[from].piece, cells[from].count - 1);
    else if (cells[to].name) {
      const stacks = isPoint(cells[to]) || cells[to].shape === 'tray';
      const view = stacks ? this.#board.view : this.#with(to, null, 0);
      this.#edit(afterSteps(view, { cells: [from, to], label: '', in_pairs: false }));
    }
  }

  /** @param {number | null} cell */
  #hold(cell) {
    this.#held = cell;
    this.#board.mark({ selected: cell === null ? [] : [cell] });
  }

  /** @param {number} index @param {Piece | null} piece @param {number} count */
  #put(index, piece, count) {
    this.#edit(this.#with(index, count > 0 ? piece : null, Math.max(count, 0)));
  }

  /** @param {number} index @param {Piece | null} piece @param {number} count @returns {View} */
  #with(index, piece, count) {
    const { view } = this.#board;
    return {
      ...view,
      cells: view.cells.map((cell, at) =>
        at === index ? { ...cell, piece, count, alert: false } : cell,
      ),
    };
  }

  /** @param {View} view */
  #edit(view) {
    // Only the rules can tell what is still to be pointed out, and they may refuse the position.
    const cells = view.cells.map((cell) => ({ ...cell, territory: null }));
    this.#board.show({ ...view, cells, marks: [] }, null, false);
    this.#hold(null);
    this.#onEdit();
  }
}
