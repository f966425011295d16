import { request } from './api.js';
import { button, html } from './dom.js';
import { icon } from './icons.js';

/**
 * A line of a list of things that the server keeps, with a button to delete it.
 * @param {string} title @param {(string | false)[]} details @param {string} href
 * @param {string} path of the thing, below /api/
 */
export function savedRow(title, details, href, path) {
  const remove = async () => {
    if (!confirm(`Delete this for good?\n${title}`)) return;
    await request('DELETE', path);
    row.remove();
  };
  /** @type {HTMLElement} */
  const row = html(
    'li',
    {},
    html(
      'a',
      { href },
      html('b', {}, title),
      html('small', {}, details.filter(Boolean).join(' · ')),
    ),
    button(
      { class: 'quiet', 'aria-label': `Delete ${title}`, title: 'Delete' },
      remove,
      icon('remove'),
    ),
  );
  return row;
}
