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
      html(
        'p',
        { role: 'alert' },
        `${file} cannot be ${file.endsWith('.py') ? 'loaded' : 'built'}. Mend it and save it again.`,
      ),
      html('pre', { tabindex: 0 }, errors),
    )
  );
}

/** @param {(edited: boolean) => void} onReload is called when a game is edited or added */
export async function watchSources(onReload) {
  const notices = html('aside', { id: 'sources', 'aria-label': 'Compiler' });
  document.body.append(notices);
  let shown = '';
  /** @type {number | null} */
  let reloads = null;
  for (;;) {
    /** @type {{sources: Source[], reloads: number, watching?: boolean} | null} */
    const now = await request('GET', 'sources').catch((error) =>
      error instanceof Refusal && error.status === 403 ? { sources: [], reloads: 0 } : null,
    );
    if (now) {
      if (JSON.stringify(now.sources) !== shown) fill(notices, ...now.sources.map(noticeOf));
      if (now.sources.length === 0 && !now.watching) return;
      if (reloads !== null && now.reloads !== reloads) onReload(now.sources.length > 0);
      [shown, reloads] = [JSON.stringify(now.sources), now.reloads];
    }
    await new Promise((resolve) => setTimeout(resolve, PERIOD));
  }
}
