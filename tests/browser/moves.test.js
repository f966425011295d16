// Every kind of move, entered as a person would.

import assert from 'node:assert/strict';

import { inTab } from './fixtures.js';

inTab('chess: castling, promotion, undo and mate', async (tab, page) => {
  await tab.sitAt('chess', { position: '7k/1P4pp/8/p7/8/8/8/4K2R w K - 0 1' });
  await tab.click('e1');
  assert.equal(await page.locator('.dots .target').count(), 7);
  await tab.play('g1', 'a5 a4');
  await tab.sees('f1', 'White rook');
  assert.equal(await page.locator('.marks .last').count(), 2);

  await tab.click('b7', 'b8');
  await tab.button('Knight').click();
  await tab.sees('b8', 'White knight');
  await tab.button('Undo').click();
  await tab.sees('b7', 'White pawn');
  await tab.click('b7', 'b8');
  await tab.button('Cancel').click();
  await tab.click('b8');
  await tab.button('Queen').click();
  await tab.says('White wins: checkmate');
  await tab.sees('h8', 'Black king, under attack');
  assert.deepEqual(await tab.moves(), ['O-O', 'a4', 'b8=Q#']);
});

inTab('checkers: a multi-jump, step by step and with a way back', async (tab) => {
  await tab.sitAt('checkers', { position: 'B:W14,22,23,32:B9' });
  await tab.click('9', '18');
  await tab.sees('18', 'Black man');
  assert.deepEqual(await tab.moves(), []);
  await tab.button('Step back').click();
  await tab.sees('9', 'Black man');
  await tab.play('18 25');
  assert.deepEqual(await tab.moves(), ['9x18x25']);
  await Promise.all([tab.sees('14', 'empty'), tab.sees('22', 'empty'), tab.sees('23', 'White')]);
});

inTab('backgammon: a turn with a hit and a bear-off', async (tab, page) => {
  await tab.sitAt('backgammon', { position: '4P8HAAhmAgAAAA w 43' });
  await page.getByRole('img', { name: 'Dice: 4 and 3' }).waitFor();
  await tab.click('6', '3');
  await tab.sees('black bar', 'Black chequer');
  await tab.button('Step back').click();
  await tab.sees('3', 'Black chequer');
  await tab.click('6', '3', '4', 'white off');
  await tab.button('Confirm 6/3* 4/off').click();
  await tab.hasMoves(1);
  assert.deepEqual(await tab.moves(), ['6/3* 4/off']);
  await tab.sees('black bar', 'Black chequer');
  await tab.sees('white off', 'White chequer, 11 of them');
  await tab.says('Black to move with');
});

inTab('backgammon: the cube, a hint, a resignation and the next game', async (tab, page) => {
  await tab.sitAt('backgammon', { position: 'cGfGA0Bmu4HBAA:cAngADAAAAAE' });
  await tab.button('Hint').click();
  await page.getByText('For the doubler: no double +').waitFor();
  assert.equal(await page.locator('.candidates tr').count(), 3);
  await tab.button('Double').click();
  await page.getByText('Black doubles to 2: take or drop').waitFor();
  await tab.button('Take').click();
  await tab.says('Black to move with');
  assert.equal(await page.locator('.label.boxed').textContent(), '2');

  await tab.button('Resign').click();
  await tab.button('White: single').click();
  await tab.button('Refuse').click();
  await tab.button('Resign').click();
  await tab.button('White: gammon').click();
  await page.getByText('White offers to resign a gammon, for 4 points.').waitFor();
  await tab.button('Accept').click();
  await page.getByText('score 4').waitFor();
  await page.getByText(/^XGID=.*:4:3:0:7:10$/).waitFor();
});

inTab('othello: a pass', async (tab) => {
  const position = 'xo....../......../......../......../......../......../......../xo...... o';
  await tab.sitAt('othello', { position });
  await tab.button('Pass').click();
  await tab.says('Black to move');
  await tab.play('c1');
  await tab.sees('b1', 'Black disc');
  assert.deepEqual(await tab.moves(), ['pass', 'c1']);
});

inTab('hex, from outside the install: from the gallery to a win', async (tab, page) => {
  await tab.visit('');
  await page.getByRole('link', { name: /^Hex/ }).click();
  await page.getByLabel('Who plays White').selectOption('Person');
  await tab.button('Start').click();
  await tab.says('Black to move');
  for (let row = 1; row < 11; ++row) await tab.play(`f${row}`, `a${row}`);
  await tab.play('f11');
  await tab.says('Black wins');
});

inTab('a piece can be dragged, and goes back from where it cannot go', async (tab, page) => {
  await tab.sitAt('chess');
  const drag = async (...names) => {
    const [from, to] = await Promise.all(names.map((name) => tab.centreOf(name)));
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 3 });
    await page.mouse.up();
  };
  await drag('e2', 'e5');
  await drag('g1', 'f3');
  await tab.hasMoves(1);
  assert.deepEqual(await tab.moves(), ['Nf3']);
});

inTab(
  'a finger taps and drags on a phone',
  async (tab, page) => {
    await tab.sitAt('chess');
    await tab.cell('e2').tap();
    await tab.cell('e4').tap();
    await tab.hasMoves(1);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', await tab.centreOf('d7'));
    for (const name of ['d6', 'd5']) await touch('touchMove', await tab.centreOf(name));
    await touch('touchEnd');
    await tab.hasMoves(2);
    assert.deepEqual(await tab.moves(), ['e4', 'd5']);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
  { hasTouch: true, viewport: { width: 360, height: 700 } },
);

inTab('keys move a cursor on the board, and moves can be typed', async (tab, page) => {
  await tab.sitAt('chess');
  for (const key of ['Tab', 'ArrowUp', 'ArrowRight', 'Enter', 'ArrowUp', 'ArrowUp', 'Space']) {
    await (key === 'Tab' ? page.locator('.board').focus() : page.keyboard.press(key));
  }
  await tab.hasMoves(1);
  const typed = page.getByLabel('Type a move');
  await typed.fill('Ke5');
  await typed.press('Enter');
  await page.locator('#toast', { hasText: 'Ke5' }).waitFor();
  await typed.fill('e5');
  await typed.press('Enter');
  await page.getByText('Black played e5').waitFor();
  assert.deepEqual(await tab.moves(), ['b4', 'e5']);
});

inTab('a move is animated through its steps', async (tab, page) => {
  const id = await tab.sitAt('checkers', { position: 'B:W14,22,23,32:B9' });
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    window.stops = [];
    Element.prototype.animate = function (frames, timing) {
      if (Array.isArray(frames)) window.stops.push(frames.length);
      return animate.call(this, frames, timing);
    };
  });
  await tab.server.post(`boards/${id}/move`, { move: '9x18x27' });
  await tab.hasMoves(1);
  assert.deepEqual(await page.evaluate(() => window.stops), [3]);
});

// The page knows no rules, so every path of every game must get through it unchanged.
for (const game of ['chess', 'checkers', 'backgammon', 'connect4', 'kalah', 'dicerace']) {
  inTab(`${game}: moves all over a game come out as they were entered`, async (tab, page) => {
    const id = await tab.sitAt(game, { seed: 3 });
    const { meant, played } = await page.evaluate(async (path) => {
      const board = () => fetch(path).then((answer) => answer.json());
      const listed = () => document.querySelectorAll('.moves button').length;
      const meant = [];
      let now = await board();
      for (let turn = 1; turn <= 40 && now.result === '*'; ++turn) {
        while (listed() < now.moves.length) await new Promise((resolve) => setTimeout(resolve));
        const { move, paths } = now.legal[(turn * 7919) % now.legal.length];
        const { cells, label } = paths[turn % paths.length];
        for (const cell of cells) {
          document
            .querySelector(`[data-cell="${cell}"]`)
            .dispatchEvent(new MouseEvent('click', { bubbles: true }));
        }
        const offered = [...document.querySelectorAll('.chooser button, .entry-controls .primary')];
        offered.find((button) => button.textContent.toLowerCase().includes(label))?.click();
        meant.push(move);
        const before = now.moves.length;
        do now = await board();
        while (now.moves.length === before || (now.legal.length === 0 && now.result === '*'));
      }
      return { meant, played: now.moves.filter((move) => !move.by_chance).map(({ move }) => move) };
    }, `/api/boards/${id}`);
    assert.deepEqual(played, meant);
  });
}

inTab('a game with a clock can be paused', async (tab) => {
  await tab.sitAt('chess', { clock: '600' });
  await tab.button('Pause').click();
  await tab.says('Paused');
  await tab.button('Resume').click();
  await tab.says('White to move');
  await tab.play('e2 e4');
});
