// All that goes on around the board.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { inTab, shared } from './fixtures.js';
import { launcher, person, Server, Tab } from './harness.js';

const computer = (level) => ({ type: 'computer', level });

inTab(
  'a person plays the computer on a clock, with a hint, a resignation and a rematch',
  async (tab, page) => {
    await tab.visit('new/chess');
    await page.getByRole('heading', { name: 'Rules' }).waitFor();
    await page.getByLabel("Black's level").selectOption('Level 1');
    await page.getByLabel('Clock', { exact: true }).selectOption('900+10');
    await tab.button('Start').click();
    await tab.says('Your move');
    assert.equal(await page.getByLabel("Black's clock").textContent(), '15:00');
    await tab.play('e2 e4');
    await tab.hasMoves(2);
    assert.notEqual(await page.locator('.opening').textContent(), '');

    await tab.button('Hint').click();
    await page.locator('.arrows .best polygon').waitFor();
    await tab.button('Offer draw').click();
    await page
      .locator('#toast:has-text("Black declines"), .status:has-text("agreement")')
      .waitFor();
    await tab.button('Undo').click();
    await tab.sees('e2', 'White pawn');
    await tab.button('Resign').click();
    await tab.button('Yes, resign').click();
    await tab.says('Black wins: White resigned');

    await tab.button('Rematch').click();
    await tab.hasMoves(1);
    await tab.says('Your move');
    assert.ok(
      (await tab.centreOf('e8')).y > (await tab.centreOf('e1')).y,
      'Black sits at the bottom',
    );
    await tab.button('Flip the board').click();
    assert.ok((await tab.centreOf('e8')).y < (await tab.centreOf('e1')).y);
  },
);

inTab('two people agree a draw, and download the record', async (tab, page) => {
  await tab.sitAt('checkers');
  await tab.play('11 15');
  await tab.button('Offer draw').click();
  await tab.button('Decline').click();
  await tab.play('23 19');
  await tab.button('Offer draw').click();
  await tab.button('Accept').click();
  await tab.says('Draw: by agreement');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByLabel('Download the record').click(),
  ]);
  assert.match(download.suggestedFilename(), /\.pdn$/);
  assert.match(readFileSync(await download.path(), 'utf8'), /1\. 11-15 23-19 .*1\/2-1\/2/s);
});

inTab('two computers can be watched', async (tab) => {
  await tab.sitAt('connect4', { players: [computer(1), computer(1)] });
  await tab.hasMoves(2);
  assert.equal(await tab.button('Resign').count(), 0);
});

inTab(
  'a pasted record is stepped through, analysed and reviewed, and its text stays text',
  async (tab, page) => {
    const markup = '<img src=x onerror=alert(1)>';
    await tab.visit('new/chess');
    await page.getByLabel('Record', { exact: true }).check();
    await page.getByLabel('Or paste a record').fill('1. e4 e5 2. Ke3');
    await page.locator('.message', { hasText: /record:1: .*Ke3/ }).waitFor();
    await page
      .getByLabel('Or paste a record')
      .fill(`[White "${markup}"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 {${markup}} Nf6 4. Qxf7# 1-0`);
    await tab.button('Study').click();
    await tab.says('White wins: checkmate');
    assert.equal(await page.locator('.who b').last().textContent(), markup);

    await tab.button('Previous move').click();
    await tab.sees('h5', 'White queen');
    await page.getByRole('switch').check();
    await page.locator('.lines li', { hasText: '+M1 Qxf7#' }).waitFor();
    assert.equal(await page.getByRole('meter').getAttribute('aria-valuenow'), '1.00');
    assert.equal(await page.locator('.arrows > g').count(), 3);
    await page.getByRole('switch').uncheck();
    await page.keyboard.press('ArrowLeft');
    await page.locator('.comment', { hasText: markup }).waitFor();
    assert.equal(await page.locator('main img').count(), 0);

    await tab.button('Review').click();
    await page.locator('.summary', { hasText: /Black: \d+% accuracy.*1 blunder/ }).waitFor();
    await tab.button('Nf6, blunder').click();
    await page.locator('.comment', { hasText: 'was best' }).waitFor();
    assert.equal(await page.locator('.graph circle.blunder').count(), 1);
  },
);

inTab('a position is edited, and a bad one is explained', async (tab, page) => {
  await tab.visit('new/chess');
  await page.getByLabel('Position', { exact: true }).check();
  await tab.button('Clear the board').click();
  await page.locator('.message', { hasText: 'king' }).waitFor();
  for (const [piece, cell] of [
    ['White king', 'g6'],
    ['Black king', 'g8'],
    ['White rook', 'b2'],
  ]) {
    await tab.button(piece).click();
    await tab.click(cell);
  }
  await tab.button('Move pieces').click();
  await tab.click('b2', 'a1');
  await tab.button('Start').click();
  await tab.says('Your move');
  await tab.play('a1 a8');
  await tab.says('checkmate');
});

inTab('options change the board', async (tab, page) => {
  await tab.visit('new/connect4');
  await page.getByLabel('Width').fill('8');
  await page.getByLabel('Width').blur();
  await tab.sees('h1', 'empty');
  await tab.button('Start').click();
  await tab.says('Your move');
  await tab.play('h6');
  await tab.sees('h1', 'X disc');
});

inTab(
  'the theme follows the system until it is chosen',
  async (tab, page) => {
    const theme = () => page.locator('html').getAttribute('data-theme');
    await tab.visit('');
    assert.equal(await theme(), 'dark');
    await tab.button('Dark theme').click();
    await page.reload();
    assert.equal(await theme(), 'light');
  },
  { colorScheme: 'dark' },
);

inTab('tabs hold separate games, which outlast a reload and a killed server', async (tab, page) => {
  const other = await Tab.open(shared.browser, shared.server);
  await tab.sitAt('chess', { players: [person, computer(1)] });
  await other.sitAt('tictactoe');
  await tab.play('d2 d4');
  await other.play('b2');
  await tab.hasMoves(2);
  await page.reload();
  await tab.sees('d4', 'White pawn');

  await shared.server.kill();
  await tab.says('connection is lost');
  await shared.server.start();
  await Promise.all([tab.says('Your move'), other.says('O to move')]);
  await tab.play('g1 f3');
  await tab.hasMoves(4);
  await other.play('a1');
  assert.deepEqual(await other.moves(), ['b2', 'a1']);
  await other.page.close();
  assert.deepEqual(other.errors, []);

  await tab.visit('');
  await page.getByRole('link', { name: /^Chess: You against Computer, level 1.*4 plies/ }).click();
  await tab.sees('f3', 'White knight');
});

inTab("a batch's standings keep up with it, and its games replay", async (tab, page) => {
  tab.server = new Server();
  const { folder } = tab.server;
  const players = [
    { name: '<b>one</b>', type: 'random' },
    { name: 'other', type: 'C2' },
  ];
  const runBatch = (games) => {
    writeFileSync(
      join(folder, 'batch.yaml'),
      JSON.stringify({ game: 'connect4', seed: 1, players, match: { games } }),
    );
    execFileSync(launcher, ['match', 'batch.yaml', '--out', 'results'], {
      cwd: folder,
      stdio: 'ignore',
    });
  };
  runBatch(4);
  await tab.server.start('--results', 'results');
  try {
    await tab.visit('');
    await page.getByRole('link', { name: 'Batch' }).click();
    await page.getByText('4 of 4 games').waitFor();
    runBatch(60);
    await page.getByText('60 of 60 games').waitFor();
    assert.deepEqual(await page.locator('.standings td:first-child').allTextContents(), [
      'other',
      '<b>one</b>',
    ]);
    await tab.button('Earlier').click();
    await page.getByLabel('Replay game 3', { exact: true }).click();
    await tab.says('wins');
    await tab.button('Start of the game').click();
    await page.waitForFunction(
      () => document.querySelectorAll('.cell[aria-label$="empty"]').length === 42,
    );
  } finally {
    await tab.server.close();
  }
});
