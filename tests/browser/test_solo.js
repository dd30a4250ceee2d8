// The browser client by itself, on a static site.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { KEYS } from './browser.js';
import { buyFood, newUser, useBrowser, visit } from './fixture.js';
import { eventually, startStaticSite } from './programs.js';

useBrowser();

async function openTitle(user, site) {
  const tab = await user.open(site.url);
  await eventually('the title', async () => {
    await tab.steps('wait 0');
    return (await tab.state()).screen === 'title' || tab.steps('press Escape').then(() => false);
  });
  return tab;
}

async function playSolo(tab) {
  await tab.choose('Solo career');
  await tab.choose('Play');
  await tab.until('commander.docked', true);
  return tab;
}

test('a solo career survives closing the tab, and a second tab takes it over whole', async () => {
  const site = await startStaticSite();
  const first = await openTitle(await newUser(), site);
  await first.screenshot('title');
  assert.ok(!site.requested.includes('app/server.wasm'));
  await playSolo(first);
  assert.equal((await first.state()).net.transport, 'local');
  await buyFood(first);
  await first.close();

  const second = await playSolo(await openTitle(await first.another(), site));
  await second.until('commander.cargo.Food', 1);
  const cash = await buyFood(second);

  const third = await playSolo(await openTitle(await first.another(), site));
  await second.until('screen', 'refusal');
  assert.match((await second.state()).refusal.text, /another tab/);
  await third.until('commander.cargo.Food', 2);
  assert.equal((await third.state()).commander.cash, cash);
});

test('the games that need a local server all start, one after another', async () => {
  const tab = await openTitle(await newUser(), await startStaticSite());
  const games = [['Quick match', 'screen', 'flight'], ['Combat demo', 'demo.act', 'opening'],
                 ['Split screen', 'second.match.phase', 'lobby']];
  for (const [row, field, value] of games) {
    await tab.choose(row);
    await tab.until('connected', true);
    await tab.until(field, value);
    await tab.screenshot(row.replace(' ', '-'));
    await eventually('the title', async () => {
      const { screen } = await tab.state();
      if (screen !== 'title')
        await (screen === 'menu' ? tab.choose('Leave this game') : tab.steps('press Escape', 'wait 0.1'));
      return screen === 'title';
    });
  }
  await tab.choose('Tutorial');
  await tab.steps('press Return');
  await tab.until('tutorial.step', 1);
});

test('a commander from 1985 is imported by dropping the file on the page', async () => {
  const tab = await openTitle(await newUser(), await startStaticSite());
  await tab.choose('Solo career');
  await tab.choose('Import a C64 or BBC commander');
  await tab.until('screen', 'import');
  await tab.run(async bytes => {
    const drop = new Event('drop');
    dispatchEvent(Object.assign(drop, { dataTransfer: { files: [new File([new Uint8Array(bytes)], 'old.c64')] } }));
  }, [...readFileSync('tests/fixtures/veteran.c64')]);
  await eventually('the question', async () => {
    await tab.steps('press Return');
    return (await tab.state()).import.stage !== 'typing';
  });
  await tab.steps('press Down', 'press Return');
  await tab.until('import.stage', 'done');
});

test('a link opens a recording at a chosen moment, and a bad link says what is wrong', async () => {
  const site = await startStaticSite({ 'duel.wsr': 'tests/fixtures/duel-1.wsr' });
  const tab = await visit(`${site.url}?recording=duel.wsr&t=9999`);
  await tab.until('screen', 'replay');
  const { replay } = await tab.state();
  assert.ok(replay.length > 0 && replay.tick === replay.length);

  const notice = pattern => eventually(String(pattern), async () =>
    pattern.test(await tab.run(() => document.getElementById('notice').innerText)));
  await tab.open(`${site.url}?recording=<b>gone.wsr`);
  await notice(/Cannot fetch <b>gone\.wsr.*404/);
  await tab.open(`${site.url}?recording=duel.wsr&t=soon`);
  await notice(/soon/);
});

test('sound starts at the first key, a gamepad works the menus, and F11 fills the screen', async () => {
  const user = await newUser();
  await user.preload(() => {
    window.pad = { id: 'Test pad', index: 0, connected: true, mapping: 'standard', timestamp: 1,
                   axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
    navigator.getGamepads = () => [window.pad];
    const { getChannelData } = AudioBuffer.prototype;
    AudioBuffer.prototype.getChannelData = function (channel) {
      const samples = getChannelData.call(this, channel);
      queueMicrotask(() => (window.heard = window.heard || samples.some(sample => sample !== 0)));
      return samples;
    };
  });
  const tab = await openTitle(user, await startStaticSite());
  await tab.run(() => {
    const DOWN = 13;
    window.pad.buttons[DOWN] = { pressed: true, value: 1 };
    window.pad.timestamp++;
  });
  await eventually('the gamepad', async () => (await tab.state()).focus !== 'Quick match');
  await tab.press('x');
  if (tab.browser.name === 'chromium') // Firefox plays nothing without a sound card
    await eventually('a sound', () => tab.run(() => Boolean(window.heard)));
  await tab.press(KEYS.f11);
  await eventually('full screen', () => tab.run(() => Boolean(document.fullscreenElement)));
});
