// Measures the browser client, and prints the rows that tests/bench/table.awk reads.

import { statSync } from 'node:fs';
import { Browser } from './browser.js';
import { BUILD, startServer } from './programs.js';

const RUNS = 5;

function report(what, values, goal, unit) {
  const median = [...values].sort((a, b) => a - b)[values.length >> 1];
  console.log([`In a browser: ${what}`, median, unit, `<= ${goal}`].join('\t'));
  console.error(`${what}: ${values.map(value => value.toFixed(2)).join(' ')}`);
}

async function measure() {
  const server = await startServer('server.mode=deathmatch');
  const browser = await Browser.open();
  const joins = [], frames = [];
  let fetched;
  for (let run = 0; run < RUNS; run++) {
    const userContext = await browser.newUser(); // with an empty cache
    const tab = await browser.newTab(userContext, { width: 1920, height: 1080 });
    await tab.preload(() => addEventListener('DOMContentLoaded', () => {
      window.flying = window.witchspace.step('until screen flight 60').then(() => performance.now());
    }));
    await tab.open(`${server.url}/play?name=Pilot${run}`);
    joins.push(await tab.run(() => window.flying) / 1000);
    frames.push(Number(await tab.steps('down Space', 'down Left', 'wait 1', 'time 2')));
    fetched = await tab.run(() => performance.getEntriesByType('resource').map(({ name }) => name));
    await browser.send('browser.removeUserContext', { userContext });
  }
  const files = new Set(['/index.html', ...fetched.map(url => new URL(url).pathname)]);
  const bytes = [...files].reduce((sum, file) => sum + statSync(`${BUILD}/web${file}.gz`).size, 0);

  report('the download needed to join, compressed', [bytes / 1e6], 1.5, 'MB');
  report('from opening /play to flying', joins, 2, 's');
  report('a frame of flight at 1080p, with the copy to the canvas', frames, 8, 'ms');
  await browser.close();
}

measure().then(() => process.exit());
