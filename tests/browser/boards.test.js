// Turns in steps, and what the boards of the kit's games show.

import assert from 'node:assert/strict';
import { after, before } from 'node:test';

import { inTab } from './fixtures.js';
import { Server } from './harness.js';

const count = (page, selector) => page.locator(selector).count();
const prompts = (page, text) => page.locator('.prompt', { hasText: text }).waitFor();
const tallies = (page) => page.locator('.seat .tallies').allTextContents();

async function post(tab, id, moves) {
  for (const move of moves.split(' ')) await tab.server.post(`boards/${id}/move`, { move });
  await tab.hasMoves(moves.split(' ').length);
}

// The shared server has a fixture in place of the shipped Hex.
let shipped;
before(async () => (shipped = await new Server([]).start()));
after(() => shipped.close());

inTab('morris: a mill asks for a man, and the step can be taken back', async (tab, page) => {
  await post(tab, await tab.sitAt('morris'), 'a1 a4 d1 b4');
  await tab.click('g1');
  await prompts(page, 'Now remove a man');
  await tab.sees('g1', 'White man, highlighted');
  assert.deepEqual(await tallies(page), ['in hand 7', 'in hand 6']);
  assert.equal(await count(page, '.dots .target'), 2);
  assert.equal((await tab.moves()).length, 4);

  await tab.button('Step back').press('Enter');
  await tab.sees('g1', 'empty');
  assert.equal(await count(page, '.cell:focus'), 1);
  assert.deepEqual(await tallies(page), ['in hand 7', 'in hand 7']);
  assert.equal(await page.locator('.prompt').textContent(), '');

  await tab.play('g1 b4');
  assert.equal((await tab.moves()).at(-1), 'g1xb4');
  await tab.sees('b4', 'empty');
  assert.equal(await count(page, '.removed'), 1);
});

inTab('amazons: steps by pointer, keys and typing, and a hint', async (tab, page) => {
  await tab.sitAt('amazons');
  await prompts(page, 'Move an amazon');
  await tab.play('d1 d7 d1');
  await Promise.all([tab.sees('d7', 'White amazon'), tab.sees('d1', 'arrow')]);

  const typed = page.getByLabel('Type a move');
  const type = async (text) => {
    await typed.fill(text);
    await typed.press('Enter');
  };
  await type('j7-h5');
  await tab.sees('h5', 'Black amazon');
  await type('a1');
  await page.locator('#toast', { hasText: "'a1' is not a legal move" }).waitFor();
  await type('e2');
  await tab.hasMoves(2);

  await page.locator('.board').focus();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('ArrowUp', 'ArrowUp', 'ArrowUp', 'Enter', 'ArrowUp', 'Enter');
  await prompts(page, 'Now shoot an arrow');
  await press('Escape');
  await tab.sees('a4', 'White amazon');
  await press('ArrowDown', 'Enter', 'ArrowRight', 'Enter', 'ArrowRight', 'Enter');
  await tab.hasMoves(3);
  assert.deepEqual(await tab.moves(), ['d1-d7/d1', 'j7-h5/e2', 'a4-b4/c4']);

  await tab.button('Hint').click();
  await page.locator('.arrows .best').waitFor();
  assert.equal(await count(page, '.arrows .best polygon'), 1);
  assert.equal(await count(page, '.arrows .best circle'), 1);
});

inTab('a click made while a step is on its way counts for the next', async (tab, page) => {
  await tab.sitAt('amazons');
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/steps', (route) => held.then(() => route.continue()));
  await tab.click('d1', 'd7', 'g7');
  release();
  await tab.hasMoves(1);
  assert.deepEqual(await tab.moves(), ['d1-d7/g7']);
});

inTab('go: a ko is explained, and the end shows territory and the score', async (tab, page) => {
  const id = await tab.sitAt('go');
  assert.equal(await count(page, '.rulings circle'), 5);
  await post(tab, id, 'a2 b2 b1 c1 j9 a1');
  assert.equal(await count(page, '.latest'), 1);
  await tab.click('b1');
  await page.locator('#toast', { hasText: 'it would repeat an earlier position.' }).waitFor();

  await tab.button('Pass').click();
  await tab.says('White to move');
  await tab.button('Pass').click();
  await tab.says('White wins: more area, W+9.5');
  await tab.sees('b1', "empty, White's territory");
  assert.equal(await count(page, '.territory.light'), 1);
  assert.deepEqual(await tallies(page), ['area 4komi 7.5', 'area 2']);
});

inTab(
  'on a phone, a fine board takes a second tap and a coarse one does not',
  async (tab, page) => {
    await tab.sitAt('go', { options: { size: 19 } });
    await tab.cell('q15').tap();
    await tab.button('Play q15').waitFor();
    await tab.cell('q16').tap();
    await tab.button('Play q16').tap();
    await tab.says('White to move');
    await tab.cell('d4').tap();
    await page.locator('.aim').waitFor();
    await tab.cell('d4').tap();
    await tab.hasMoves(2);
    assert.deepEqual(await tab.moves(), ['q16', 'd4']);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

    await tab.sitAt('go');
    await tab.cell('e5').tap();
    await tab.hasMoves(1);
  },
  { hasTouch: true, viewport: { width: 360, height: 700 } },
);

inTab('hex: the gallery, edges, the swap and the winning chain', async (tab, page) => {
  tab.server = shipped;
  await tab.visit('');
  await page.locator('.card').first().waitFor();
  assert.ok((await count(page, '.card')) >= 12);
  assert.equal(await count(page, '.card:not(:has(.piece))'), 0);

  await tab.sitAt('hex', { options: { size: 3 } });
  assert.deepEqual([await count(page, '.edge.dark'), await count(page, '.edge.light')], [2, 2]);
  await tab.play('b1');
  await tab.button('Swap').click();
  await tab.sees('a2', 'White stone');
  await tab.play('a1', 'b2', 'a3', 'c2');
  await tab.says('White wins');
  assert.equal(await count(page, 'circle.highlight'), 3);
});

inTab("the editor sets up a position of a kit's game", async (tab, page) => {
  await tab.visit('new/amazons');
  await page.getByLabel('Position', { exact: true }).check();
  await tab.button('arrow').click();
  await tab.click('e5');
  await tab.button('Black amazon').click();
  await tab.click('f5');
  await tab.button('Start').click();
  await tab.says('Your move');
  await Promise.all([tab.sees('e5', 'arrow'), tab.sees('f5', 'Black amazon')]);
});

inTab('shogi: the editor fills a hand, and a piece is dropped from it', async (tab, page) => {
  await tab.visit('new/shogi');
  await page.getByLabel('Position', { exact: true }).check();
  await tab.button('Clear the board').click();
  const turn = (name) =>
    tab
      .button(name)
      .locator('image.traditional')
      .evaluate((image) => getComputedStyle(image).transform);
  assert.notEqual(await turn('Gote pawn'), await turn('Sente pawn'));
  for (const [piece, cell] of [
    ['Gote king', '5a'],
    ['Sente king', '5i'],
    ['Sente pawn', '5c'],
    ['Sente gold', 'G*'],
  ]) {
    await tab.button(piece).click();
    await tab.click(cell);
  }
  await tab.button('Start').click();
  await tab.says('Your move');
  await tab.button('Lettered pieces').click();
  assert.ok(await page.locator('.board image.lettered').first().isVisible());
  assert.ok(await page.locator('.board image.traditional').first().isHidden());
  await tab.play('G* 5b');
  await tab.says('Sente wins');
});

for (const [game, pieces, move, ending] of [
  [
    'xiangqi',
    { d1: 'Red general', e10: 'Black general', a9: 'Red chariot', i5: 'Red chariot' },
    'i5 i10',
    'Red wins',
  ],
  ['draughts', { 46: 'White king', 14: 'Black man' }, '46 5', 'White wins'],
]) {
  inTab(`${game}: a position from the editor is won and reviewed`, async (tab, page) => {
    await tab.visit(`new/${game}`);
    await page.getByLabel('Position', { exact: true }).check();
    await tab.button('Clear the board').click();
    for (const [cell, piece] of Object.entries(pieces)) {
      await tab.button(piece).click();
      await tab.click(cell);
    }
    await tab.button('Start').click();
    await tab.says('Your move');
    await tab.play(move);
    await tab.says(ending);
    await tab.button('Review').click();
    await tab.shows('.summary', '100% accuracy');
  });
}
