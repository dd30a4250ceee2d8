// The browser client against the real server, directory and desktop client.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOST, KEYS } from './browser.js';
import { buyFood, newUser, useBrowser, visit } from './fixture.js';
import { BUILD, PATIENCE_S, eventually, freePort, launch, startClient, startServer } from './programs.js';

const DEATHMATCH = ['server.mode=deathmatch', 'match.fill=0', 'match.protection_seconds=0',
                    'match.respawn_seconds=30'];

useBrowser();

/** A ship spawns facing the other, and a laser burst and two missiles destroy a Cobra. */
async function attack(hunter) {
  const locked = `until ship.missile_state locked ${PATIENCE_S}`;
  await hunter.steps(`until ship.missiles 3 ${PATIENCE_S}`, 'down /', 'down A', 'press T', locked,
                     'press M', `until ship.missiles 2 ${PATIENCE_S}`, 'press T', locked);
  await eventually('the kill', async () => {
    await hunter.steps('press M', 'wait 0.1');
    return (await hunter.state()).kill_feed.length > 0;
  });
}

test('a browser pilot shoots a desktop pilot down while a browser watches', async () => {
  const server = await startServer(...DEATHMATCH);
  const quarry = startClient(`127.0.0.1:${server.port}`, '--name', 'Quarry');
  await quarry.until('screen', 'flight');
  await quarry.steps('down /');
  await quarry.until('ship.speed', 1);
  const watcher = await visit(`${server.url}/watch`);
  await watcher.until('watching', 'Quarry');
  const hunter = await visit(`${server.url}/play?name=Hunter`);
  await attack(hunter);
  await watcher.screenshot('watch');

  assert.equal(await hunter.run(() => isSecureContext), false);
  assert.equal((await hunter.state()).net.transport, 'tcp');
  for (const client of [hunter, quarry, watcher]) {
    await client.until('kill_feed.0.victim', 'Quarry');
    assert.equal((await client.state()).kill_feed[0].killer, 'Hunter');
  }
});

// A busy machine makes an input late now and then, which is corrected. Arithmetic that differed from
// the server's would be corrected in every stretch.
test('the browser predicts its own ship as the server flies it', async () => {
  const server = await startServer(...DEATHMATCH);
  const tab = await visit(`${server.url}/play?name=Stunt`);
  await tab.until('screen', 'flight');
  await eventually('a stretch of aerobatics with no correction', async () => {
    const before = (await tab.state()).net;
    await tab.steps('down Space', 'down Left', 'down Up', 'wait 1', 'up Left', 'up Space', 'wait 1', 'up Up');
    const after = (await tab.state()).net;
    return after.snapshots > before.snapshots + 30 && after.corrections === before.corrections;
  });
});

test('a newcomer is asked for a name, and a trade survives a reload', async () => {
  const server = await startServer();
  const tab = await visit(`${server.url}/play`);
  await tab.until('screen', 'welcome');
  await tab.type('Zoë w');
  await tab.screenshot('welcome');
  await tab.press(KEYS.enter);
  await tab.until('focus', 'Mouse and keyboard');
  await tab.click(await tab.rowPlace(1));
  await tab.until('commander.docked', true);
  const cash = await buyFood(tab);

  await tab.reload();
  await tab.until('commander.cargo.Food', 1);
  const { commander } = await tab.state();
  assert.deepEqual([commander.name, commander.cash], ['Zoë w', cash]);
});

test('a friend joins through a relay link, and a link with the wrong key is refused', async () => {
  const port = await freePort();
  await launch(`${BUILD}/bin/witchspace-directory`,
               ['--bind', '127.0.0.1', '--port', String(port), '--relay', '--names', HOST]).line(/listening/);
  const server = await startServer(...DEATHMATCH, `network.relay=127.0.0.1:${port}`);
  await server.line(/are relayed by/);
  const [, key] = await server.line(/server key (\w+)/);
  const friend = await visit(`http://${HOST}:${port}/play?name=Friend#key=${key},relay=${HOST}:${port}`);
  await friend.until('screen', 'flight');
  assert.equal((await friend.state()).net.transport, 'relay');

  await friend.open(`${server.url}/play?name=Friend#key=${'1'.repeat(key.length)}`);
  await friend.until('screen', 'refusal');
  await friend.open(`${server.url}/play?name=Friend2#key=${key}`);
  await friend.until('screen', 'flight');
});

test('the mouse steers once the picture has been clicked', async () => {
  const server = await startServer(...DEATHMATCH);
  const tab = await visit(`${server.url}/play`);
  await tab.until('screen', 'welcome');
  await tab.steps('press Return');
  await tab.choose('Mouse and keyboard');
  await tab.until('screen', 'flight');
  await eventually('the pointer lock', async () => {
    await tab.click({ x: 100, y: 100 });
    return tab.run(() => Boolean(document.pointerLockElement));
  });
  await eventually('a roll', async () => {
    await tab.run(() => document.pointerLockElement.dispatchEvent(new MouseEvent('mousemove', { movementX: 50 })));
    return (await tab.state()).ship.roll !== 0;
  });
  await tab.run(() => document.exitPointerLock()); // as Escape does
  await tab.until('screen', 'menu');
});

test('one browser shows each server a different key, and always the same one', async () => {
  const first = await startServer(...DEATHMATCH);
  const second = await startServer(...DEATHMATCH, `web.origins=${first.url}`);
  const tab = await newUser(), keys = [];
  for (const server of [first, second, first]) {
    await tab.open(`${first.url}/play?name=Rover&join=${HOST}:${server.port}`);
    await tab.until('screen', 'flight');
    keys.push((await server.line(/joined .* key (\w+)/))[1]);
    server.lines.length = 0;
  }
  assert.notEqual(keys[0], keys[1]);
  assert.equal(keys[0], keys[2]);
});

test('the page takes keys, pasted text and other scripts, and stays in when hidden', async () => {
  const server = await startServer(...DEATHMATCH);
  const tab = await visit(`${server.url}/play?name=Talker`);
  await tab.until('screen', 'flight');
  await tab.act('key', [{ type: 'keyDown', value: ' ' }]);
  await tab.until('ship.speed', 40);
  await tab.send('input.releaseActions');

  await tab.press('r');
  await tab.until('screen', 'chat');
  await tab.type('oops');
  await tab.until('typed', 'oops');
  await tab.act('key', [{ type: 'keyDown', value: KEYS.backspace }]);
  await tab.until('typed', '""');
  await tab.send('input.releaseActions');
  await tab.run(() => {
    document.addEventListener('copy', event => {
      event.clipboardData.setData('text/plain', 'שלום o7');
      event.preventDefault();
    });
    document.getElementById('typing').select();
  });
  await tab.press(KEYS.ctrl, 'c');
  await tab.run(() => document.getElementById('typing').setSelectionRange(1, 1));
  await tab.press(KEYS.ctrl, 'v');
  await tab.until('typed', 'שלום o7');
  if (tab.browser.name === 'chromium') {
    await tab.compose('ni', '你');
    await tab.until('typed', 'שלום o7你');
  }
  await tab.press(KEYS.enter);
  await eventually('the fallback font', () => tab.run(() =>
    performance.getEntriesByType('resource').some(({ name }) => /Hebrew/.test(name))));

  await tab.steps('wait 1');
  await tab.screenshot('chat');

  // Longer than the server waits for a silent client.
  await tab.browser.send('browsingContext.create',
                         { type: 'tab', referenceContext: tab.context, userContext: tab.userContext });
  await eventually('the tab to be hidden', () => tab.run(() => document.hidden));
  await new Promise(resolve => setTimeout(resolve, 18000));
  assert.equal((await tab.state()).link, 'joined');
  assert.equal(server.lines.filter(line => /joined .*Talker/.test(line)).length, 1);
});
