// What must work in every browser. Each takes a tab, whose server has guests at 127.0.0.2.

import assert from 'node:assert/strict';
import { join } from 'node:path';

import { root, Tab } from './harness.js';

export async function studyAFile(tab, page) {
  await tab.visit('new/chess');
  await page.getByLabel('Record', { exact: true }).check();
  await page.getByLabel('Open a file').setInputFiles(join(root, 'tests/data/faults/annotated.pgn'));
  await page.getByLabel('2. Player C – Player D').waitFor();
  await tab.button('Study').click();
  await tab.says('White wins');
  const listed = await page.locator('.moves').textContent();
  for (const text of [
    'Played in the last round.',
    'Bg4?!',
    'with a solid game',
    'g6',
    'a pawn falls.',
    'Nf6? +−',
    'Two threats',
  ])
    assert.ok(listed.includes(text), text);
  await page.locator('.arrows .drawn.green').waitFor();
  await tab.move('e5').click();
  await tab.shows('.clock', '10:00');
  await tab.says('White to move');
  const place = await tab.button('Next move').boundingBox();
  for (let ply = 0; ply < 4; ++ply) await page.mouse.click(place.x + 5, place.y + 5);
  await tab.shows('.comment', 'Too soon');
  assert.deepEqual(await tab.button('Next move').boundingBox(), place);
  await tab.move('g6').click();
  await tab.sees('g6', 'Black pawn');
  await tab.shows('.away', 'a variation');

  await page.getByRole('link', { name: 'Other games of annotated.pgn' }).click();
  await page.getByLabel('2. Player C – Player D').check();
  await tab.shows('.understood', '90 min for the game, plus 30 s a move');
  assert.equal(await page.getByLabel("Black's name").inputValue(), 'Player D');
  await tab.button('Study').click();
  await tab.says('Black to move');
  await tab.move('Bc4').click();
  await tab.sees('f8', 'Black bishop');
  await tab.shows('.book', 'Bc5');
  await tab.click('f8', 'e7');
  await tab.isAt('Be7');
  await tab.button('Comment').click();
  await page.getByLabel('Comment', { exact: true }).fill('<b>Quiet.</b>');
  await page.getByLabel('The move', { exact: true }).selectOption('5');
  await tab.button('Save').click();
  await tab.isAt('Be7!?');
  await tab.button('Promote').click();
  await tab.shows('.variation', 'Bc5');
  assert.equal((await tab.moves()).at(-1), 'Be7!?');
  await tab.button('Delete').click();
  await tab.isAt('Bc4');
  await tab.button('Undo edit').click();
  await tab.shows('.note', '<b>Quiet.</b>');
}

export async function playAFriend(tab, page) {
  await tab.visit('new/chess');
  await page.getByLabel('Who plays Black').selectOption('Friend, by link');
  await page.getByLabel('Clock', { exact: true }).selectOption('900+10');
  await tab.button('Start').click();
  await tab.says('Waiting for Black to join');
  const guests = [];
  try {
    for (const label of ['Link to play Black', 'Link to watch']) {
      guests.push(await Tab.open(page.context().browser(), tab.server));
      const link = await page.getByLabel(label, { exact: true }).inputValue();
      assert.match(link, /^http:..127.0.0.2:/);
      await guests.at(-1).page.goto(link);
    }
    const [friend, spectator] = guests;
    await tab.says('Your move');
    await friend.says('White to move');
    await friend.click('e2', 'e4');
    await tab.play('d2 d4');
    await friend.says('Your move');
    assert.ok((await friend.centreOf('e8')).y > (await friend.centreOf('e1')).y);
    for (const one of [tab, ...guests]) assert.equal(await one.page.getByRole('switch').count(), 0);

    await tab.server.kill();
    await friend.says('connection is lost');
    await tab.server.start('--host', '127.0.0.2');
    await friend.says('Your move');
    await friend.play('d7 d5');
    await spectator.hasMoves(2);
    assert.equal(await spectator.button('Resign').count(), 0);
    await friend.button('Resign').click();
    await friend.button('Yes, resign').click();
    await tab.says('White wins: Black resigned');
    await tab.button('Review').waitFor();
    await tab.button('Rematch').click();
    await friend.button('Rematch').click();
    await friend.says('Your move');
    await friend.play('e2 e4');
    await tab.says('Your move');

    await spectator.page.evaluate(() => (location.hash = '#/lab'));
    await spectator.shows('[role=alert]', 'needs the link of an invitation');
    assert.deepEqual(
      guests.flatMap(({ errors }) => errors),
      [],
    );
  } finally {
    await Promise.all(guests.map((guest) => guest.page.close()));
  }
}

export async function trainAndPlay(tab, page) {
  await tab.visit('');
  await page.getByRole('link', { name: 'Lab', exact: true }).click();
  await page.getByLabel('Game', { exact: true }).selectOption('Tic-tac-toe');
  await page.getByLabel('Train a network').check();
  await page.getByLabel('Minutes').fill('0.05');
  await tab.button('Start').click();
  await tab.says('Finished');
  await page.getByRole('img', { name: 'Error on games that were held out' }).waitFor();
  await page.getByRole('link', { name: 'Play this network' }).click();
  await tab.button('Start').click();
  await tab.shows('.who b', /^Network/);
  await tab.play('b2');
  await tab.hasMoves(2);
}
