// What a screen must say or show, so as not to mislead.

import assert from 'node:assert/strict';

import { inTab, shared } from './fixtures.js';
import { person, Tab } from './harness.js';

const mate = '1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 {-6.46/4 0.010s} 4. Qxf7# 1-0';
const phone = (width, height) => ({ hasTouch: true, viewport: { width, height } });

async function assertInSight(page, ...locators) {
  const { width, height } = page.viewportSize();
  for (const locator of locators) {
    const box = await locator.boundingBox();
    assert.ok(
      box.y >= -1 && box.y + box.height <= height + 1 && box.x + box.width <= width + 1,
      `${locator}: ${JSON.stringify(box)}`,
    );
  }
}

inTab('backgammon shows what is left of a turn', async (tab, page) => {
  await tab.sitAt('backgammon', { position: '4HPwATDgc/ABMA w 33' });
  await tab.click('8', '5', '8', '5', '6', '3');
  await tab.shows('.status', /^White to move with 3$/);
  assert.deepEqual(
    [await page.locator('.die').count(), await page.locator('.die.used').count()],
    [4, 3],
  );
  await tab.shows('.seat .tallies', 'pips 158');
  await tab.click('6', '3');
  assert.deepEqual(await tab.moves(), []);
  await page.getByRole('button', { name: /^Confirm/ }).click();
  await tab.hasMoves(1);

  await tab.sitAt('backgammon', { position: '4HPwATDgc/ABMA w 32' });
  await tab.click('13');
  assert.equal(await page.locator('.dots .distant').count(), 1);
  assert.equal(await page.locator('.marks .goal').count(), 3);
  await tab.click('8');
  await tab.button('Confirm 13/8').click();
  await tab.hasMoves(1);
});

inTab("a review's better move has the numbers of its own side", async (tab, page) => {
  const id = await tab.sitAt('backgammon', { position: '4HPwATDgc/ABMA w 31' });
  await tab.server.post(`boards/${id}/move`, { move: '6/2' });
  await tab.server.post(`boards/${id}/resign`, {});
  await tab.button('Review').click();
  await tab.shows('.summary', 'accuracy');
  await page.locator('.graph circle').click();
  await tab.shows('.comment', '8/5 6/5 was best');
  await tab.shows('.board .label', "White's numbers");
});

inTab(
  'a swipe plays nothing, and a tap does',
  async (tab, page) => {
    await tab.sitAt('connect4');
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', await tab.centreOf('d2'));
    for (const name of ['d3', 'd4']) await touch('touchMove', await tab.centreOf(name));
    await touch('touchEnd');
    await tab.cell('a6').tap();
    await tab.hasMoves(1);
    assert.deepEqual(await tab.moves(), ['1']);
  },
  phone(390, 844),
);

inTab(
  'small screens keep what matters in sight',
  async (tab, page) => {
    await tab.sitAt('chess', { record: '1. e4 e5 *', clock: '600' });
    for (const [width, height] of [
      [844, 390],
      [390, 844],
    ]) {
      await page.setViewportSize({ width, height });
      const clocks = ['White', 'Black'].map((side) => page.getByLabel(`${side}'s clock`));
      await assertInSight(
        page,
        tab.cell('a1'),
        tab.cell('h8'),
        ...clocks,
        tab.button('Previous move'),
      );
    }
    await tab.visit('new/chess');
    await page.getByLabel('Position', { exact: true }).check();
    await tab.button('Clear the board').click();
    await tab.cell('a8').scrollIntoViewIfNeeded();
    await tab.shows('.message', 'king');
    await assertInSight(page, tab.cell('a8'), page.locator('.message', { hasText: 'king' }));

    await page.setViewportSize({ width: 1366, height: 650 });
    await tab.sitAt('chess', { record: mate });
    await tab.button('Review').click();
    await page.getByRole('switch').check();
    await tab.button('Nf6, blunder').click();
    assert.ok((await page.locator('.moves').boundingBox()).height >= 90);
  },
  phone(390, 844),
);

inTab('the bar and the scores are about the position that is shown', async (tab, page) => {
  await tab.sitAt('chess', { record: mate });
  const meter = (text) => page.locator(`[role=meter][aria-valuetext="${text}"]`).waitFor();
  await page.getByRole('switch').check();
  await meter('1-0 for White');
  await page.getByRole('switch').uncheck();
  await tab.move('Nf6').click();
  await tab.shows('.comment', 'Black rated this +6.46 for White');
  await tab.shows('.away', 'an earlier move');

  await tab.button('Review').click();
  await tab.shows('.summary', 'accuracy');
  await meter('+M1 for White');
  await tab.button('Try this move again').click();
  await tab.shows('.retry', 'Find a better move for Black than Nf6');
  await tab.sees('g8', 'Black knight');
  assert.equal(await page.locator('.arrows > g').count(), 0);
  await tab.click('a7', 'a6');
  await tab.shows('.retry', 'a6 is a blunder too');
  await tab.button('Try again').click();
  await tab.sees('a7', 'Black pawn');
  await tab.click('g7', 'g6');
  await tab.shows('.retry', 'g6 is a good move');
});

inTab('two people are named, and a double click counts once', async (tab, page) => {
  await tab.sitAt('connect4', { clock: '600', players: [{ ...person, name: 'C5' }, person] });
  await tab.shows('.who b', /^C5$/);
  await tab.cell('d6').dblclick({ delay: 60 });
  await tab.play('a6');
  assert.deepEqual(await tab.moves(), ['4', '1']);
  await tab.button('Offer draw').click();
  await tab.button('Decline').waitFor();
  const { players } = await tab.server.post(
    `${new URL(page.url()).hash.replace('#/board', 'boards')}/analysis`,
    {},
  );
  assert.equal(players[0].clock.running, false);
  await tab.button('Decline').click();
  await tab.button('Resign').click();
  await tab.button('O resigns').click();
  await tab.says('X wins: O resigned');
  let rematches = 0;
  page.on('request', (sent) => (rematches += sent.url().endsWith('/rematch')));
  await tab.button('Rematch').dblclick();
  await tab.says('X to move');
  assert.equal(rematches, 1);
});

inTab('passes, scores and winning lines are pointed out', async (tab, page) => {
  const position = 'xo....../......../......../......../......../......../......../xo...... o';
  await tab.sitAt('othello', { position });
  await tab.shows('.notice', 'White has no move, and must pass');
  await tab.shows('.seat .tallies', /2$/);
  await tab.sitAt('othello', { position, players: [person, { type: 'computer', level: 1 }] });
  await tab.shows('.notice', 'White passed');
  await tab.sitAt('connect4', { record: '1. 4 5 2. 4 5 3. 4 5 4. 4 1-0' });
  assert.equal(await page.locator('circle.highlight').count(), 4);
});

inTab('the form says what it has understood, and keeps what was built', async (tab, page) => {
  await tab.visit('new/chess');
  await page.getByLabel('Clock', { exact: true }).selectOption('other');
  await page.getByLabel('Other clock').fill('1+1');
  await tab.shows('.understood', 'That is 1 s for the game, plus 1 s a move.');
  await page.getByLabel('Clock', { exact: true }).selectOption('untimed');
  assert.doesNotMatch(await page.locator('form').innerText(), /seed|\bsan\b/i);

  const text = page.getByLabel('Position text');
  const reads = (wanted) =>
    page.waitForFunction(([input, value]) => input.value === value, [handle, wanted]);
  await page.getByLabel('Position', { exact: true }).check();
  await tab.button('Move pieces').waitFor();
  const handle = await text.elementHandle();
  await text.fill('r3k2r/8/8/8/8/8/P7/R3K2R w K - 0 1');
  await tab.sees('b2', 'empty');
  await tab.click('a2', 'a3');
  await reads('r3k2r/8/8/8/8/P7/8/R3K2R w K - 0 1');
  await Promise.all([
    page.waitForResponse('**/palette'),
    page.getByLabel('Variant').selectOption('chess960'),
  ]);
  await tab.sees('a3', 'White pawn');

  await Promise.all([page.waitForResponse('**/start'), page.getByLabel('Usual start').check()]);
  await tab.sees('b2', 'White pawn');
  const pieces = () =>
    page.locator('.cell').evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
  const preview = await pieces();
  await tab.button('Start').click();
  await tab.says('Your move');
  assert.deepEqual(await pieces(), preview);
});

inTab(
  'fast steps all count, tabs analyse apart, and a reload changes nothing',
  async (tab, page) => {
    const id = await tab.sitAt('chess', { record: mate });
    const other = await Tab.open(shared.browser, shared.server);
    await other.visit(`board/${id}`);
    await other.move('Nf6').click();
    for (const one of [other, tab]) await one.page.getByRole('switch').check();
    await page.evaluate(() => {
      for (const key of [...Array(5).fill('ArrowLeft'), 'f'])
        dispatchEvent(new KeyboardEvent('keydown', { key }));
    });
    await tab.isAt('e5');
    await Promise.all([other.shows('.lines li', '+M1 Qxf7#'), tab.shows('.lines li', 'Nf3')]);
    await other.page.close();
    await page.reload();
    await tab.isAt('e5');
    await tab.sees('d1', 'White queen');
    assert.ok(await page.getByRole('switch').isChecked());
    assert.ok((await tab.centreOf('e8')).y > (await tab.centreOf('e1')).y);
  },
);

inTab('the focus is on the board after a promotion by keys', async (tab, page) => {
  await tab.sitAt('chess', { position: '8/P7/8/8/8/8/7k/K7 w - - 0 1' });
  await page.locator('.board').focus();
  for (const key of [...Array(6).fill('ArrowUp'), 'Enter', 'ArrowUp', 'Enter', 'Enter'])
    await page.keyboard.press(key);
  await tab.sees('a8', 'White queen');
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), 'a8, White queen');
});

inTab('a batch is started, watched, stopped and resumed', async (tab, page) => {
  await tab.visit('lab');
  await page.getByLabel('Game', { exact: true }).selectOption('Backgammon');
  await page.getByLabel('Games', { exact: true }).fill('10000');
  await tab.button('Start').click();
  await tab.shows('.standings th', 'Points a game');
  await page.getByRole('img', { name: /^Score so far/ }).waitFor();
  await tab.button('Stop').click();
  await tab.button('Resume').click();
  await tab.button('Stop').click();
  await tab.says('Stopped');
  await page
    .getByLabel(/^Replay game/)
    .first()
    .click();
  await tab.button('Study a copy').click();
  await tab.button('Comment').waitFor();
});

inTab('no label of a tool is cut short', async (tab, page) => {
  await tab.sitAt('chess', { clock: '300' });
  const widths = await page
    .locator('button.tool:visible')
    .evaluateAll((tools) => tools.map((tool) => [tool.scrollWidth, tool.clientWidth]));
  assert.equal(widths.length, 5);
  for (const [needed, given] of widths) assert.ok(needed <= given, `${widths}`);
});
