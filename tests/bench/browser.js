// How soon a person's move shows, alone, in a large record and beside many games. Run nothing else meanwhile.
// Usage: node tests/bench/browser.js

import { launchBrowser, person, Server, Tab } from '../browser/harness.js';

const opening =
  'e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5 a4b3 d7d6 c2c3 e8g8 h2h3 c6b8 d2d4 b8d7';

/** From the press to the frame after the server's answer has changed what `selector` names. */
function timeNextClick(selector) {
  window.shown = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('the click changed nothing')), 5000);
    addEventListener(
      'pointerdown',
      ({ timeStamp }) => {
        const observer = new MutationObserver(() => {
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        });
        observer.observe(document.querySelector(selector), {
          childList: true,
          subtree: true,
          attributeFilter: ['aria-current'],
        });
      },
      { once: true, capture: true },
    );
  });
}

async function timeClick(tab, target, selector) {
  await tab.page.evaluate(timeNextClick, selector);
  await target.click();
  return tab.page.evaluate(() => window.shown);
}

async function timeMove(tab, token) {
  await tab.click(token.slice(0, 2));
  return timeClick(tab, tab.cell(token.slice(2, 4)), '.moves');
}

function report(name, times) {
  times.sort((one, other) => one - other);
  const at = (share) => times[Math.ceil(share * times.length) - 1].toFixed(0);
  console.log(
    `${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms of ${times.length} clicks`,
  );
}

async function measure(name, tab) {
  const times = [];
  for (let game = 0; game < 5; ++game) {
    const id = await tab.sitAt('chess', { players: [person, person] });
    for (const move of opening.split(' ')) times.push(await timeMove(tab, move));
    await tab.visit('');
    await tab.server.post(`boards/${id}/close`, {});
  }
  report(name, times);
}

/** One that keeps the game going. */
function quietMove(choices, pick) {
  const quiet = choices.filter(({ move }) => !/[x#=O]/.test(move));
  const pool = quiet.length > 0 ? quiet : choices;
  return pool[(pick * 7919) % pool.length];
}

/** A game of 100 plies with 40 variations of 10, and a comment on every tenth move. */
async function largeRecord(server) {
  const board = `boards/${(await server.post('boards', { game: 'chess', study: true })).id}`;
  let picks = 0;
  const extend = async (start, plies) => {
    let at = start;
    while (at.length < start.length + plies) {
      const { choices } = await server.post(`${board}/position`, { at });
      const move = quietMove(choices, ++picks).token;
      at = (await server.post(`${board}/edits/play`, { at, move })).edited.at;
      if (picks % 10 === 0)
        await server.post(`${board}/edits/annotate`, {
          at,
          comment: 'This deserves a closer look.',
        });
    }
    return at;
  };
  const game = await extend([], 100);
  for (let line = 0; line < 40; ++line) await extend(game.slice(0, 2 * line + 1), 10);
  return (await fetch(`${server.url}api/${board}/record`)).text();
}

async function measureLargeRecord(tab) {
  const record = await largeRecord(tab.server);
  for (const study of [true, false]) {
    const id = await tab.sitAt('chess', { record, study });
    const entries = tab.page.locator('.moves button');
    console.log(`a record of ${await entries.count()} nodes:`);
    const [jumps, moves] = [[], []];
    for (let jump = 0; study && jump < 50; ++jump)
      jumps.push(await timeClick(tab, entries.nth((jump * 137) % 450), '.pieces'));
    if (study) report('  going to a move', jumps);
    if (study) await entries.first().click();
    for (let ply = 0, at = study ? [await entries.first().textContent()] : null; ply < 40; ++ply) {
      const { choices } = await tab.server.post(`boards/${id}/position`, { at });
      const { token, move } = quietMove(choices, ply + 1);
      await tab.page.waitForTimeout(250);
      moves.push(await timeMove(tab, token));
      at?.push(move);
    }
    report(study ? '  adding to a variation' : '  playing on', moves);
  }
}

const [browser, server] = await Promise.all([launchBrowser(), new Server().start()]);
try {
  const tab = await Tab.open(browser, server);
  await measure('alone', tab);
  await measureLargeRecord(tab);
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
