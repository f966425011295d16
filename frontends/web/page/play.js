/** @import {Board, BoardEvent, Findings, Game, Move, Position, Screen, Viewer} from './types.js' */
/** @import {BoardLine} from './api.js' */

import { Actions } from './actions.js';
import { about, Analyser } from './analyser.js';
import { EvaluationBar, Lines } from './analysis.js';
import { Annotator } from './annotator.js';
import { Refusal } from './api.js';
import { Book } from './book.js';
import { Cursor } from './cursor.js';
import { Details } from './details.js';
import { attempt, button, fill, html, setText, toast } from './dom.js';
import { icon } from './icons.js';
import { InvitationPanel } from './invitations.js';
import { rectangle } from './layout.js';
import { MoveList } from './move_list.js';
import { Mover } from './mover.js';
import { drawnShapes, recordedOpinion, remarksOn, reviewedAt, verdictOn } from './opinions.js';
import { sentence, typeset } from './phrases.js';
import { pieceSetButtons } from './piece_sets.js';
import { recall, remember } from './preferences.js';
import { Retry } from './retry.js';
import { Review } from './review.js';
import { Seat } from './seats.js';
import { noticeOf, statusOf, whereaboutsOf } from './status.js';
import { Steppers } from './steppers.js';
import { tallyElements } from './tallies.js';

/** What a reload brings back. @typedef {{at: string[] | null, flipped: boolean, analysis: boolean}} Stance */

/** @param {Board} board @param {Viewer} viewer @returns {Stance} */
function firstStance({ players, now, study }, { seat }) {
  const sitsSecond =
    seat === undefined
      ? !study && players[0].type !== 'human' && players[1].type === 'human'
      : seat === 1;
  return { at: null, flipped: now.view.turns_round && sitsSecond, analysis: false };
}

/** One board, with all that goes beside it. */
class Play {
  #game;
  #line;
  #viewer;
  #cursor;
  /** The position on the board, which stays until the cursor's has come. */
  #shown;
  #version;
  #receivedAt = performance.now();
  /** @type {Findings | null} */
  #hint = null;
  #trouble = '';
  #seats = [new Seat(), new Seat()];
  #status = html('p', { class: 'status', role: 'status' });
  #notice = html('p', { class: 'notice', 'aria-live': 'polite' });
  #whereabouts = html('span');
  #away = html(
    'p',
    { class: 'away' },
    this.#whereabouts,
    button({}, () => this.#cursor.goTo(this.#cursor.tree.end), 'Back to the game'),
  );
  #roll = button({ class: 'primary' }, () => this.#play(undefined), 'Roll');
  #spoken = html('p', { class: 'unseen', 'aria-live': 'polite' });
  #opening = html('p', { class: 'opening' });
  #tallies = html('p', { class: 'tallies' });
  #comment = html('p', { class: 'comment' });
  #list = new MoveList((node) => this.#cursor.goTo(node));
  #book = new Book((token) => this.#play(token));
  #details = new Details();
  #ticker = setInterval(() => this.#seats.forEach((seat) => seat.tick()), 100);
  #leaving = new AbortController();
  #analyser;
  #lines;
  #steppers;
  #mover;
  #bar;
  #review;
  #retry;
  #annotator;
  #invitations;
  #actions;
  #hangUp;

  /** @param {Game} game @param {Board} board @param {BoardLine} line @param {Viewer} viewer */
  constructor(game, board, line, viewer) {
    this.#game = game;
    this.#line = line;
    this.#viewer = viewer;
    this.#shown = board.now;
    this.#version = board.version;
    const stance = recall(this.#stanceKey, firstStance(board, viewer), 'sessionStorage');
    const draw = () => this.#draw();
    const cursor = (this.#cursor = new Cursor(line, board, stance.at, draw));
    this.#analyser = new Analyser(line);
    this.#lines = new Lines(game, stance.analysis, draw);
    const flip = 'Flip the board';
    this.#steppers = new Steppers(
      cursor,
      button(
        { class: 'quiet', 'aria-label': flip, title: flip, 'data-repeats': true },
        () => this.#flip(),
        icon('flip'),
      ),
      ...pieceSetButtons(game),
    );
    this.#mover = new Mover(game, board.now, {
      play: (move) => this.#play(move),
      tryOut: (steps) => this.#tryOut(steps),
      // The moves that it goes on to suggest are in plain sight on the board.
      explain: (cell) =>
        this.#tryOut([cell]).catch((error) => toast(sentence(error.message.split('; ')[0]))),
      onView: () => this.#drawTurn(),
    });
    this.#bar = new EvaluationBar(game);
    this.#review = new Review(game, (ply) => cursor.goTo(cursor.tree.game[ply] ?? cursor.tree.end));
    this.#retry = new Retry(game, cursor, line, draw);
    this.#annotator = new Annotator(game, cursor, (action, body) => this.#edit(action, body));
    this.#invitations = new InvitationPanel(game, viewer);
    this.#actions = new Actions(game, board, line, viewer, {
      command: (name, body) => this.#command(name, body),
      typeMove: (text) => this.#type(text),
      hangUp: () => this.#hangUp(),
    });
    this.element = this.#assemble();

    if (stance.flipped) this.#mover.flip();
    this.#draw();
    addEventListener('keydown', (event) => this.#press(event), { signal: this.#leaving.signal });
    this.#hangUp = line.listen({
      onEvent: (event) => this.#hear(event),
      onConnected: () => {
        // A server that has started anew counts versions anew, and is analysing nothing.
        this.#version = -1;
        this.#trouble = '';
        this.#analyser.forget();
      },
      onDropped: (why) => {
        this.#trouble = sentence(why);
        this.#draw();
      },
    });
  }

  leave() {
    this.#hangUp();
    this.#leaving.abort();
    this.#analyser.want(null);
    clearInterval(this.#ticker);
  }

  get #stanceKey() {
    return `stance.${this.#line.id}.${this.#viewer.seat}`;
  }

  get #isOwner() {
    return this.#viewer.seat === undefined;
  }

  get #canEdit() {
    return this.#isOwner && this.#cursor.board.edits.allowed && !this.#trouble;
  }

  /** The moves, or first steps, that a person here can choose in the position shown. @returns {Move[]} */
  get #choices() {
    const { board, isLive, position } = this.#cursor;
    if (!isLive) return (this.#canEdit && position?.choices) || [];
    if (this.#trouble || !(this.#isOwner || this.#viewer.seat === board.now.mover)) return [];
    return board.steps.length > 0 ? board.steps : board.legal;
  }

  #assemble() {
    const { width, height } = rectangle(this.#mover.board.layout.whole);
    const table = html(
      'div',
      { class: 'table' },
      this.#seats[0].element,
      html('div', { class: 'arena' }, this.#bar.element, this.#mover.element),
      this.#seats[1].element,
    );
    const headline = html(
      'div',
      {},
      this.#status,
      this.#mover.prompt,
      this.#notice,
      this.#opening,
      this.#tallies,
    );
    const panel = html(
      'aside',
      { class: 'panel', 'aria-label': 'Game' },
      html('div', { class: 'headline' }, headline, this.#mover.controls, this.#roll),
      this.#steppers.element,
      this.#away,
      this.#retry.element,
      this.#comment,
      this.#actions.element,
      this.#list.element,
      this.#annotator.element,
      this.#book.element,
      this.#lines.element,
    );
    const margin = html(
      'aside',
      { class: 'margin', 'aria-label': 'About the game' },
      this.#invitations.element,
      this.#review.element,
      this.#details.element,
    );
    const element = html(
      'section',
      { class: 'play' },
      html('h1', { class: 'unseen' }, this.#game.title),
      table,
      panel,
      margin,
      this.#spoken,
    );
    element.style.setProperty('--ratio', String(width / height));
    element.style.setProperty('--widest', `${width * 1.6}px`);
    return element;
  }

  /** @param {string} name @param {object} [body] */
  async #command(name, body) {
    this.#receive(await this.#line.post(name, body));
    if (name !== 'review' && name !== 'pause') this.#cursor.node = this.#cursor.tree.end;
    this.#draw();
  }

  /** @param {string} action @param {object} [body] */
  async #edit(action, body) {
    /** @type {Board} */
    const board = await this.#line.post(`edits/${action}`, body);
    this.#receive(board);
    const { edited } = board;
    if (edited?.position) this.#cursor.keep(edited.at, edited.position);
    if (edited) this.#cursor.node = this.#cursor.tree.find(edited.at);
    if (action !== 'play' && action !== 'annotate') this.#analyser.forget();
    this.#draw();
  }

  /** @param {string | undefined} move none rolls the dice */
  async #play(move) {
    const { isLive, at, board } = this.#cursor;
    if (isLive) return this.#command('move', { move, ply: board.now.ply });
    await this.#edit('play', { at, move });
    if (move) this.#retry.judge(at, move);
  }

  /** @param {string[]} steps */
  #tryOut(steps) {
    return this.#line.post('steps', { steps, at: this.#cursor.at });
  }

  /** A whole turn, or else its next step. @param {string} text */
  async #type(text) {
    if (this.#mover.isMidTurn) return this.#mover.type(text);
    try {
      await (this.#cursor.isLive || !this.#canEdit
        ? this.#command('move', { move: text })
        : this.#play(text));
    } catch (error) {
      if (!(error instanceof Refusal) || !this.#choices.some((choice) => 'turn' in choice))
        throw error;
      await this.#mover.type(text).catch(() => Promise.reject(error));
    }
  }

  /** @param {BoardEvent} event */
  #hear(event) {
    if (event.type === 'board' && !this.#receive(event.board)) return;
    if (event.type === 'remark') toast(event.remark);
    else if (event.type === 'hint') this.#hint = event.hint;
    else if (event.type === 'analysis' && about(event.analysis, this.#shown))
      this.#analyser.findings = event.analysis;
    this.#draw();
  }

  /** Answers and events come by different lines, so either may be the later.
   * @param {Board} board @returns {boolean} whether it is news */
  #receive(board) {
    if (board.version <= this.#version) return false;
    const earlier = this.#cursor.board;
    if (board.moves.length < earlier.moves.length) this.#analyser.forget();
    const { last } = board.now;
    if (last && last.ply > earlier.now.ply)
      this.#spoken.textContent = `${this.#game.sides[last.side].name} played ${last.move}`;
    this.#cursor.follow(board);
    this.#version = board.version;
    this.#receivedAt = performance.now();
    // The owner took a seat so as to play fair, and may now study the game.
    if (
      this.#viewer.local &&
      !this.#isOwner &&
      board.result !== '*' &&
      recall(`seat.${board.id}`, '') === this.#line.secret
    )
      location.replace(`#/board/${board.id}`);
    return true;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target, key } = event;
    const typing = target instanceof Element && target.closest('input[type=text], dialog');
    if (typing || event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === 'f') this.#flip();
    else if (key === 'c' && this.#canEdit) attempt(() => this.#annotator.open());
    else if (this.#steppers.press(key))
      this.#spoken.textContent = this.#cursor.node.move ?? 'Start of the game';
    else return;
    event.preventDefault();
  }

  #flip() {
    this.#mover.flip();
    this.#draw();
  }

  #draw() {
    if (this.#leaving.signal.aborted) return;
    const cursor = this.#cursor;
    const { board, position, node } = cursor;
    this.#shown = position ?? this.#shown;
    this.#mover.show(this.#shown, this.#choices);
    const { flipped } = this.#mover.board;
    this.#seats.forEach((seat, at) =>
      seat.show(this.#game, cursor, (at === 0) === flipped ? 0 : 1, this.#receivedAt, this.#viewer),
    );
    if (this.#trouble) this.#seats.forEach((seat) => seat.pause());
    this.#drawTurn();
    this.#drawHeadline();
    this.#actions.show(board, this.#canEdit && !cursor.isLive);
    this.#list.show(cursor.tree, board, node);
    this.#steppers.show();
    this.#annotator.show(this.#canEdit);
    this.#retry.show(this.#canEdit);
    this.#review.show(board, node.inGame ? node.depth : -1);
    this.#details.show(this.#game, board, this.#isOwner, this.#shown);
    this.#invitations.show(board);
    this.#lines.element.hidden =
      this.#retry.isOpen || (cursor.isInPlay && (!this.#isOwner || board.guests !== null));
    this.element?.classList.toggle('retrying', this.#retry.isOpen);
    if (position) this.#drawOpinions(position);
    if (!this.#trouble) this.#analyser.want(this.#lines.wanted ? cursor.at : null);
    remember(
      this.#stanceKey,
      { at: cursor.isLive ? null : cursor.at, flipped, analysis: this.#lines.wanted },
      'sessionStorage',
    );
  }

  /** What changes with each step of a move that is being entered. */
  #drawTurn() {
    const { board, diceLeft } = this.#mover;
    this.#seats[0].showTallies(board.view, board.flipped ? 0 : 1);
    this.#seats[1].showTallies(board.view, board.flipped ? 1 : 0);
    fill(this.#tallies, ...tallyElements(board.view, null));
    setText(
      this.#status,
      this.#trouble || statusOf(this.#game, this.#cursor, this.#shown, diceLeft, this.#viewer.seat),
    );
  }

  #drawHeadline() {
    const { board, node, isLive, position } = this.#cursor;
    this.#status.classList.toggle('over', board.result !== '*' && this.#cursor.isAtEnd);
    this.#status.classList.toggle('failed', board.result === '*' && board.reason !== '');
    setText(this.#notice, noticeOf(this.#game, this.#shown, this.#choices));
    setText(this.#whereabouts, whereaboutsOf(this.#cursor));
    this.#away.hidden = this.#whereabouts.textContent === '';
    this.#roll.hidden = isLive || !this.#canEdit || !position?.by_chance;
    // A record from elsewhere may give a reason without the score.
    const score = board.score && !board.reason.includes(board.score) && board.score;
    const result = node.inGame
      ? [typeset(board.result), score]
      : [this.#shown.end && typeset(this.#shown.end.score)];
    setText(this.#opening, [...result, this.#shown.opening].filter(Boolean).join(' · '));
  }

  /** @param {Position} position */
  #drawOpinions(position) {
    const cursor = this.#cursor;
    const secret = this.#retry.isOpen;
    const analysis = this.#lines.wanted ? about(this.#analyser.findings, position) : null;
    const hint = about(this.#hint, position)?.lines[0];
    setText(
      this.#comment,
      hint ? `Hint: ${hint.move}` : secret ? '' : remarksOn(this.#game, cursor),
    );
    this.#comment.ariaLive = hint ? 'polite' : null;
    this.#lines.show(analysis, about(this.#hint, position));
    this.#book.show(
      secret || (cursor.isLive && !this.#lines.wanted) ? [] : (position.book ?? cursor.board.book),
      this.#choices.length > 0,
    );

    this.#bar.element.hidden = !this.#lines.wanted && !cursor.board.review;
    this.#bar.face(this.#mover.board.flipped);
    this.#bar.show(analysis?.lines[0] ?? recordedOpinion(cursor, position));

    const reviewed = reviewedAt(cursor);
    const better =
      !hint && !this.#lines.wanted && !secret && verdictOn(reviewed) ? reviewed?.best : undefined;
    // The numbers round the board may be the mover's own, and must fit the move that is pointed out.
    this.#mover.board.label(better ? position.last?.labels : undefined);
    const lines = hint ? [hint] : (analysis?.lines ?? (better ? [better] : []));
    // Several plays of several steps each would be a tangle.
    const best = lines[0]?.paths[0];
    const clear = lines.slice(0, best?.in_pairs || (best?.step_lengths?.length ?? 0) > 1 ? 1 : 3);
    this.#mover.board.point([
      ...clear.flatMap(({ paths }, rank) =>
        paths.slice(0, 1).map((path) => ({ path, kind: rank === 0 ? 'best' : 'rival' })),
      ),
      ...drawnShapes(secret ? [] : (cursor.node.shapes ?? []), position.view),
    ]);
  }
}

/** @param {Game} game @param {Board} board @param {BoardLine} line @param {Viewer} viewer
 * @returns {Screen} */
export function playScreen(game, board, line, viewer) {
  const play = new Play(game, board, line, viewer);
  return { title: game.title, element: play.element, leave: () => play.leave() };
}
