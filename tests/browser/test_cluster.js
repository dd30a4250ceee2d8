// The browser client in a universe of two nodes, as deploy/cluster.sh starts it.

import assert from 'node:assert/strict';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { test } from 'node:test';
import { buyFood, useBrowser, visit } from './fixture.js';
import { BUILD, launch, stop } from './programs.js';

useBrowser();

test('a page that one node served is handed over to another', async () => {
  const folder = mkdtempSync(`${tmpdir()}/witchspace-cluster-`);
  chmodSync(folder, 0o711); // PostgreSQL may run as another user
  const cluster = launch('deploy/cluster.sh', [`${BUILD}/bin`, '2', '--data', folder, '--port', '0',
                                               '--bind', '127.0.0.1', '--set', 'network.lan=false']);
  try {
    const [, first] = await cluster.line(/^invitation: http:\/\/([^/]+)/);
    const [, second] = await cluster.line(/(\S+) +0 +0 +open \(this one\)/);
    const tab = await visit(`http://${first}/play?name=Rover`);
    await tab.until('screen', 'status');
    const cash = await buyFood(tab);
    await launch(`${BUILD}/bin/witchspace-ctl`, ['--data', `${folder}/node-1`, 'drain']).line(/empty/);
    await tab.until('net.node', second);
    await tab.until('link', 'joined');
    await tab.steps('press 1');
    await tab.until('screen', 'flight');
    assert.equal((await tab.state()).commander.cash, cash);
  } finally {
    await stop(cluster);
    rmSync(folder, { recursive: true });
  }
});
