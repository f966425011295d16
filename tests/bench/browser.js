// How soon a person's move shows, alone and beside many games. Run nothing else meanwhile.
// Usage: node tests/bench/browser.js

import { launchBrowser, person, Server, Tab } from '../browser/harness.js';

const opening =
  'e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5 a4b3 d7d6 c2c3 e8g8 h2h3 c6b8 d2d4 b8d7';

/** From the press to the frame after the server's answer has reached the move list. */
function timeNextMove() {
  window.shown = new Promise((resolve) => {
    const list = document.querySelector('.moves');
    addEventListener(
      'pointerdown',
      ({ timeStamp }) => {
        const observer = new MutationObserver(() => {
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        });
        observer.observe(list, { childList: true });
      },
      { once: true, capture: true },
    );
  });
}

async function measure(name, tab) {
  const times = [];
  for (let game = 0; game < 5; ++game) {
    const id = await tab.sitAt('chess', { players: [person, person] });
    for (const move of opening.split(' ')) {
      await tab.click(move.slice(0, 2));
      await tab.page.evaluate(timeNextMove);
      await tab.click(move.slice(2));
      times.push(await tab.page.evaluate(() => window.shown));
    }
    await tab.visit('');
    await tab.server.post(`boards/${id}/close`, {});
  }
  times.sort((one, other) => one - other);
  const at = (share) => times[Math.ceil(share * times.length) - 1].toFixed(0);
  console.log(
    `${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms of ${times.length} moves`,
  );
}

const [browser, server] = await Promise.all([launchBrowser(), new Server().start()]);
try {
  const tab = await Tab.open(browser, server);
  await measure('alone', tab);
  const strongest = { type: 'computer', level: 10 };
  const others = [];
  while (others.length < 20) {
    others.push(
      await server.post('boards', {
        game: 'chess',
        options: { variant: 'chess960' },
        players: [strongest, strongest],
      }),
    );
  }
  await measure('beside 20 games at level 10', tab);
  const boards = await Promise.all(
    others.map(({ id }) => fetch(`${server.url}api/boards/${id}`).then((answer) => answer.json())),
  );
  const plies = boards.map(({ moves }) => moves.length);
  console.log(
    `those made from ${Math.min(...plies)} to ${Math.max(...plies)} plies each meanwhile`,
  );
} finally {
  await Promise.all([browser.close(), server.close()]);
}
