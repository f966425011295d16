// Pictures of every game and screen, at both widths and in both themes, to be looked at.
// Usage: node tests/browser/screenshots.js FOLDER

import { join } from 'node:path';

import { launchBrowser, person, Server, Tab } from './harness.js';

const folder = process.argv[2];
const sizes = { desktop: { width: 1280, height: 800 }, phone: { width: 375, height: 760 } };

async function gameUnderWay(server, game) {
  let board = await server.post('boards', {
    game,
    players: [person, person],
    clock: '900+10',
    seed: 2,
  });
  for (let turn = 0; turn < (game === 'tictactoe' || game === 'dicerace' ? 3 : 14); ++turn) {
    const { token } = board.legal[(turn * 7 + 3) % board.legal.length];
    if (board.result === '*') board = await server.post(`boards/${board.id}/move`, { move: token });
  }
  return board.id;
}

const [browser, server] = await Promise.all([launchBrowser(), new Server().start()]);
try {
  const { games } = await (await fetch(`${server.url}api/games`)).json();
  const screens = {};
  for (const { name } of games) screens[name] = `board/${await gameUnderWay(server, name)}`;
  Object.assign(screens, { gallery: '', setup: `new/${games[0].name}` });
  for (const [size, viewport] of Object.entries(sizes)) {
    for (const colorScheme of ['light', 'dark']) {
      const tab = await Tab.open(browser, server, {
        viewport,
        colorScheme,
        reducedMotion: 'reduce',
      });
      for (const [name, address] of Object.entries(screens)) {
        await tab.page.goto('about:blank');
        await tab.visit(address);
        await tab.page.locator('.board').first().waitFor();
        await tab.page.screenshot({ path: join(folder, `${name}-${size}-${colorScheme}.png`) });
      }
      await tab.page.close();
    }
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
}
