// The browser client in a universe of two nodes, as deploy/cluster.sh starts it.

import assert from 'node:assert/strict';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { test } from 'node:test';
import { HOST } from './browser.js';
import { buyFood, useBrowser, visit } from './fixture.js';
import { BUILD, eventually, freePort, launch, stop } from './programs.js';

useBrowser();

/** Runs `play` beside two nodes, giving it a function that runs witchspace-ctl on either. */
async function withCluster(settings, play) {
  const folder = mkdtempSync(`${tmpdir()}/witchspace-cluster-`);
  chmodSync(folder, 0o711); // PostgreSQL may run as another user
  const cluster = launch('deploy/cluster.sh', [
    `${BUILD}/bin`, '2', '--data', folder, '--port', '0', '--bind', '127.0.0.1',
    ...['network.lan=false', ...settings].flatMap(setting => ['--set', setting])]);
  const ctl = (node, ...words) => launch(`${BUILD}/bin/witchspace-ctl`, ['--data', `${folder}/node-${node}`, ...words]);
  try {
    await play(cluster, ctl);
  } finally {
    await stop(cluster);
    rmSync(folder, { recursive: true });
  }
}

/** Trades on the first node, drains it, and launches from the second. */
async function outliveDraining(tab, cluster, ctl) {
  const [, second] = await cluster.line(/(\S+) +0 +0 +open \(this one\)/);
  const cash = await buyFood(tab);
  await ctl(1, 'drain').line(/empty/);
  await tab.until('net.node', second);
  await tab.until('link', 'joined');
  await tab.steps('press 1');
  await tab.until('screen', 'flight');
  assert.equal((await tab.state()).commander.cash, cash);
}

test('a page that one node served is handed over to another', () => withCluster([], async (cluster, ctl) => {
  const [, first] = await cluster.line(/^invitation: http:\/\/([^/]+)/);
  const tab = await visit(`http://${first}/play?name=Rover`);
  await tab.until('screen', 'status');
  await outliveDraining(tab, cluster, ctl);
}));

test('a page that a relay served is handed over through the relay', async () => {
  const port = await freePort();
  await launch(`${BUILD}/bin/witchspace-directory`,
               ['--bind', '127.0.0.1', '--port', String(port), '--relay', '--names', HOST]).line(/listening/);
  // The nodes give out an address at which they do not listen.
  await withCluster([`network.relay=127.0.0.1:${port}`, 'cluster.address=127.0.0.2'], async (cluster, ctl) => {
    const [, key] = await cluster.line(/^invitation: .*key=(\w+)/);
    await ctl(2, 'drain').line(/empty/); // so the first node takes the page, whichever the relay picks
    const tab = await visit(`http://${HOST}:${port}/play?name=Rover#key=${key},relay=${HOST}:${port}`);
    await tab.until('screen', 'status');
    await ctl(2, 'drain', 'cancel').line(/again/);
    await eventually('the second node to open', async () => {
      const [list] = await ctl(1, 'nodes', '--json').line(/^{.*/);
      return !list.includes('draining');
    });
    await outliveDraining(tab, cluster, ctl);
    assert.equal((await tab.state()).net.transport, 'relay');
  });
});
