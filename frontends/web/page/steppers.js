/** @import {Cursor} from './cursor.js' */

import { button, html } from './dom.js';
import { icon } from './icons.js';
import { neighbourLine, tipOf } from './tree.js';

/** The buttons and keys that step through a record. */
export class Steppers {
  #cursor;
  #buttons;

  /** @param {Cursor} cursor @param {HTMLElement[]} extra go beside the buttons */
  constructor(cursor, ...extra) {
    this.#cursor = cursor;
    /** @param {Parameters<typeof icon>[0]} name @param {string} label @param {string} key */
    const stepper = (name, label, key) =>
      button(
        { class: 'quiet', 'aria-label': label, title: label, 'data-repeats': true },
        () => this.press(key),
        icon(name),
      );
    this.#buttons = [
      stepper('first', 'Start of the game', 'Home'),
      stepper('back', 'Previous move', 'ArrowLeft'),
      stepper('forward', 'Next move', 'ArrowRight'),
      stepper('last', 'Latest move', 'End'),
    ];
    this.element = html('div', { class: 'steppers' }, ...extra, ...this.#buttons);
  }

  /** @param {string} key @returns {boolean} whether it is one that steps */
  press(key) {
    const target = this.#target(key);
    if (target && target !== this.#cursor.node) this.#cursor.goTo(target);
    return target !== undefined;
  }

  show() {
    ['Home', 'ArrowLeft', 'ArrowRight', 'End'].forEach(
      (key, at) => (this.#buttons[at].disabled = this.#target(key) === this.#cursor.node),
    );
  }

  /** @param {string} key */
  #target(key) {
    const { node, tree } = this.#cursor;
    const forks = (node.up?.children.length ?? 0) > 1 || !node.inGame;
    if (key === 'Home') return tree.root;
    if (key === 'ArrowLeft') return node.up ?? node;
    if (key === 'ArrowRight') return node.children[0] ?? node;
    if (key === 'End') return node.inGame || node.children.length === 0 ? tree.end : tipOf(node);
    if (key === 'ArrowUp' && forks) return neighbourLine(node, -1);
    return key === 'ArrowDown' && forks ? neighbourLine(node, 1) : undefined;
  }
}
