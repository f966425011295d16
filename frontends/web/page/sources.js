// For an author who serves a source file: says when it is being compiled, and shows what failed.

import { Refusal, request } from './api.js';
import { fill, html } from './dom.js';

/** @typedef {{file: string, compiling: boolean, errors: string}} Source */

const PERIOD = 300;

/** @param {Source} source */
function noticeOf({ file, compiling, errors }) {
  if (compiling) return html('p', { role: 'status' }, `Compiling ${file}…`);
  return (
    errors !== '' &&
    html(
      'div',
      {},
      html('p', { role: 'alert' }, `${file} cannot be built. Mend it and save it again.`),
      html('pre', { tabindex: 0 }, errors),
    )
  );
}

/** @param {() => void} onReload is called when the games have changed */
export async function watchSources(onReload) {
  const notices = html('aside', { id: 'sources', 'aria-label': 'Compiler' });
  document.body.append(notices);
  let shown = '';
  /** @type {number | null} */
  let reloads = null;
  for (;;) {
    /** @type {{sources: Source[], reloads: number} | null} */
    const now = await request('GET', 'sources').catch((error) =>
      error instanceof Refusal && error.status === 403 ? { sources: [], reloads: 0 } : null,
    );
    if (now) {
      if (JSON.stringify(now.sources) !== shown) fill(notices, ...now.sources.map(noticeOf));
      if (now.sources.length === 0) return;
      if (reloads !== null && now.reloads !== reloads) onReload();
      [shown, reloads] = [JSON.stringify(now.sources), now.reloads];
    }
    await new Promise((resolve) => setTimeout(resolve, PERIOD));
  }
}
