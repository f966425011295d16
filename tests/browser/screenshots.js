// Pictures of every game and screen, at both widths and in both themes, to be looked at.
// Usage: node tests/browser/screenshots.js FOLDER [SCREEN...]

import { join } from 'node:path';

import { launchBrowser, person, Server, Tab } from './harness.js';

const [folder, ...wanted] = process.argv.slice(2);
const sizes = { desktop: { width: 1280, height: 800 }, phone: { width: 375, height: 760 } };

/** What a game under way does not show. `clicks` are cells; `hint` and `analysis` ask for those. */
const scenes = {
  // On a desktop and in the light theme, this is docs/board.png.
  'chess-analysis': {
    game: 'chess',
    moves: 'e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O a6 a4 Ba7 Re1 O-O',
    analysis: true,
  },
  'go-19': { game: 'go', options: { size: 19 }, moves: 'q16 d4 q3 d16 c3 c4 d3 e3 e2 f3 r5 o17' },
  'go-end': {
    game: 'go',
    position:
      '...xo..../...xo..../..xxo..../..xoo..../..xo...../..xxo..../...xo..../...xo..../...xo.... x 0',
    moves: 'pass pass',
  },
  'gomoku-end': { game: 'gomoku', moves: 'h8 h9 i9 g7 j10 i8 k11 g10 l12' },
  'hex-end': { game: 'hex', options: { size: 5 }, moves: 'c3 b2 d1 b3 c2 d3 b4 c4 b5' },
  'tictactoe-end': { game: 'tictactoe', moves: 'a1 a2 b2 b1 c3' },
  'morris-step': { game: 'morris', moves: 'a1 a4 d1 b4', clicks: 'g1' },
  'morris-mill': { game: 'morris', moves: 'a1 a4 d1 b4 g1xb4' },
  'amazons-step': { game: 'amazons', moves: 'd1-d7/g7 j7-h5/e2', clicks: 'g1 g4' },
  'amazons-hint': { game: 'amazons', moves: 'd1-d7/g7 j7-h5/e2', hint: true },
};

async function boardFor(server, { game, options, position, moves }) {
  const players = [person, person];
  let board = await server.post('boards', {
    game,
    options,
    position,
    players,
    clock: '900+10',
    seed: 2,
  });
  const play = async (move) => (board = await server.post(`boards/${board.id}/move`, { move }));
  if (moves) {
    for (const move of moves.split(' ')) await play(move);
    return board.id;
  }
  for (let turn = 0; turn < (game === 'tictactoe' || game === 'dicerace' ? 3 : 14); ++turn) {
    const stride = board.legal.length > 50 ? 397 : 7;
    if (board.result === '*')
      await play(board.legal[(turn * stride + 3) % board.legal.length].token);
  }
  return board.id;
}

const [browser, server] = await Promise.all([
  launchBrowser(),
  new Server(['kalah', 'dicerace']).start(),
]);
try {
  const { games } = await (await fetch(`${server.url}api/games`)).json();
  const screens = Object.entries({
    ...Object.fromEntries(games.map(({ name }) => [name, { game: name }])),
    ...scenes,
    gallery: { address: '' },
    setup: { address: 'new/go' },
  }).filter(([name]) => wanted.length === 0 || wanted.includes(name));
  for (const [, screen] of screens) screen.address ??= `board/${await boardFor(server, screen)}`;
  for (const [size, viewport] of Object.entries(sizes)) {
    for (const colorScheme of ['light', 'dark']) {
      const tab = await Tab.open(browser, server, {
        viewport,
        colorScheme,
        reducedMotion: 'reduce',
      });
      for (const [name, { address, clicks, hint, analysis }] of screens) {
        await tab.page.goto('about:blank');
        await tab.visit(address);
        await tab.page.locator('.board').first().waitFor();
        if (clicks) {
          await tab.click(...clicks.split(' '));
          await tab.button('Step back').waitFor();
        }
        if (hint) {
          await tab.button('Hint').click();
          await tab.page.locator('.arrows .best').waitFor();
        }
        if (analysis) {
          await tab.page.getByLabel('Analysis').check();
          await tab.page.getByText(/at depth \d+$/).waitFor();
        }
        const path = join(folder, `${name}-${size}-${colorScheme}.png`);
        await tab.page.screenshot({ path, fullPage: name === 'gallery' });
      }
      await tab.page.close();
    }
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
}
