// A real server and Debian's Chromium. PLYBOARD_BUILD names the build folder, and PLYBOARD_CHROMIUM
// a browser that is not on the PATH.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

import { chromium, firefox } from 'playwright-core';

export const root = fileURLToPath(new URL('../..', import.meta.url));
const build = process.env.PLYBOARD_BUILD ?? join(root, 'build', 'release');
export const launcher = join(build, 'bin', 'plyboard');
export const person = { type: 'human' };

export function launchBrowser() {
  const executablePath =
    process.env.PLYBOARD_CHROMIUM ??
    execFileSync('sh', ['-c', 'command -v chromium']).toString().trim();
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** Debian's own Firefox, which is driven by WebDriver BiDi. */
export function launchFirefox() {
  const executablePath = execFileSync('sh', ['-c', 'command -v firefox-esr || command -v firefox'])
    .toString()
    .trim();
  return firefox.launch({ channel: 'moz-firefox', executablePath });
}

/** With its own folder, in which the fixture games stand as a stranger's plugins would. */
export class Server {
  folder = mkdtempSync(join(tmpdir(), 'plyboard-browser-'));
  port = 0;
  state = 'state';

  /** The fixture `hex` takes the place of the shipped Hex. */
  constructor(fixtures = ['hex', 'kalah', 'dicerace', 'unruly']) {
    mkdirSync(join(this.folder, 'plugins'));
    for (const name of fixtures.map((fixture) => `${fixture}.so`)) {
      copyFileSync(join(build, 'test-plugins', name), join(this.folder, 'plugins', name));
    }
  }

  async start(...flags) {
    const args = [
      'serve',
      '--port',
      this.port,
      '--state',
      this.state,
      '--plugins',
      'plugins',
      ...flags,
    ];
    this.process = spawn(launcher, args.map(String), {
      cwd: this.folder,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    for await (const line of createInterface(this.process.stdout)) {
      this.url = line;
      this.port = new URL(line).port;
      return this;
    }
    throw new Error('the server did not start');
  }

  /** Fails if the server had already ended. Gives its exit status. */
  async kill(signal = 'SIGKILL') {
    this.assertRunning();
    this.process.kill(signal);
    const [status] = await once(this.process, 'exit');
    return status;
  }

  assertRunning() {
    const ending = this.process.exitCode ?? this.process.signalCode;
    assert.equal(ending, null, `the server has crashed: ${ending}`);
  }

  async close() {
    try {
      assert.equal(await this.kill('SIGTERM'), 0, 'the server did not stop cleanly');
    } finally {
      rmSync(this.folder, { recursive: true });
    }
  }

  async post(path, body) {
    const response = await fetch(`${this.url}api/${path}`, {
      method: 'POST',
      body: JSON.stringify(body),
    });
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.error);
    return answer;
  }
}

/** A page, with what a person does on it. Any script error or blocked resource is collected. */
export class Tab {
  errors = [];

  static async open(browser, server, options = {}) {
    const tab = new Tab();
    tab.server = server;
    tab.page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    tab.page.setDefaultTimeout(60_000); // only a guard against a test that hangs
    tab.page.on('pageerror', (error) => tab.errors.push(error.message));
    tab.page.on(
      'console',
      (message) =>
        message.text().includes('Content Security Policy') && tab.errors.push(message.text()),
    );
    return tab;
  }

  visit(address) {
    return this.page.goto(`${this.server.url}#/${address}`);
  }

  /** A board for two people, unless `settings` name others. */
  async sitAt(game, settings = {}) {
    const { id } = await this.server.post('boards', {
      game,
      players: [person, person],
      ...settings,
    });
    await this.visit(`board/${id}`);
    await this.page.locator(`.play a.button[download][href*="${id}"]`).waitFor();
    return id;
  }

  cell(name, content = '') {
    return this.page.locator(`.cell[aria-label^="${name}, ${content}"]`);
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  async click(...names) {
    for (const name of names) await this.cell(name).click();
  }

  /** Each move is its cells with spaces between, and is waited for. */
  async play(...moves) {
    for (const move of moves) {
      const before = (await this.moves()).length;
      await this.click(...move.split(' '));
      await this.hasMoves(before + 1);
    }
  }

  async centreOf(name) {
    const { x, y, width, height } = await this.cell(name).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  moves() {
    return this.page.locator('.moves li:not(.aside) button:not(.roll)').allTextContents();
  }

  hasMoves(count) {
    return this.page
      .locator('.moves li:not(.aside) button:not(.roll)')
      .nth(count - 1)
      .waitFor();
  }

  /** Of the move list, in the game or a variation. */
  move(text) {
    return this.page.locator('.moves button').getByText(text, { exact: true });
  }

  isAt(text) {
    return this.page.locator('.moves [aria-current]').getByText(text, { exact: true }).waitFor();
  }

  shows(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  sees(name, content) {
    return this.cell(name, content).waitFor();
  }

  says(text) {
    return this.page.locator('.status', { hasText: text }).waitFor();
  }
}
