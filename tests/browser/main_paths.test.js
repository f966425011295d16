import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';

import { launchBrowser, launchFirefox, Server, Tab } from './harness.js';
import * as paths from './main_paths.js';

for (const [name, launch] of [
  ['Chromium', launchBrowser],
  ['Firefox', launchFirefox],
]) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());
    for (const [path, body] of Object.entries(paths)) {
      test(path, { timeout: 180_000 }, async () => {
        const tab = await Tab.open(browser, await new Server([]).start('--host', '127.0.0.2'));
        try {
          await body(tab, tab.page);
          assert.deepEqual(tab.errors, []);
        } finally {
          await tab.page.close();
          await tab.server.close();
        }
      });
    }
  });
}
