// Elements are only ever built from nodes and plain text, so nothing in a record can become markup.

import { sentence } from './phrases.js';

/**
 * @typedef {Node | string | null | false} Child
 * @typedef {Record<string, string | number | boolean | null>} Attributes
 */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes false and null are left out
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null) continue;
    element.setAttribute(name, value === true ? '' : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * A failure of `action` is shown to the person. A double click counts once, unless the button has
 * the attribute `data-repeats`.
 * @param {Attributes} attributes @param {() => unknown} action @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const element = html('button', { type: 'button', ...attributes }, ...children);
  let busy = false;
  element.addEventListener('click', async (event) => {
    if ((busy || event.detail > 1) && !attributes['data-repeats']) return;
    busy = true;
    await attempt(action);
    busy = false;
  });
  return element;
}

/** Fills it only if `subject` is not what it was, as redrawing takes the focus from what is inside.
 * @param {HTMLElement} element @param {unknown} subject @param {() => Child[]} draw */
export function redraw(element, subject, draw) {
  const now = JSON.stringify(subject);
  if (subjects.get(element) !== now) fill(element, ...draw());
  subjects.set(element, now);
}

/** @type {WeakMap<HTMLElement, string>} */
const subjects = new WeakMap();

/** @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    toast(sentence(error));
  }
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const place = /** @type {HTMLElement} */ (document.getElementById('toast'));
  place.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => place.replaceChildren(), 3000 + 50 * text.length);
}

/** A screen reader speaks a live region again whenever it is written.
 * @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
