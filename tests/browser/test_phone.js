// A phone, worked by touch alone.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser, visit } from './fixture.js';
import { eventually, startClient, startServer } from './programs.js';

useBrowser({ touch: true });

async function tapKey(tab, key) {
  const place = await tab.run(name => {
    const box = document.querySelector(`[data-key=${name}]`).getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2, shown: box.width > 0 };
  }, key);
  assert.ok(place.shown);
  await tab.click(place, 'touch');
}

for (const [shape, width, height] of [['upright', 390, 760], ['sideways', 760, 360]])
  test(`a phone held ${shape} watches a game and works the menus`, async () => {
    const server = await startServer('server.mode=deathmatch');
    await startClient(`127.0.0.1:${server.port}`, '--name', 'Star').until('screen', 'flight');
    const tab = await visit(`${server.url}/watch`, { width, height, density: 2 });
    await tab.until('watching', 'Star');
    await tab.steps('wait 1');
    await tab.screenshot(`phone-${shape}-watch`);

    await tapKey(tab, 'Escape');
    await tab.until('screen', 'menu');
    await tab.until('focus', 'Resume');
    await tab.screenshot(`phone-${shape}-menu`);
    await tab.moveTo('Keys');
    await tab.click(await tab.rowPlace(1), 'touch');
    await tab.until('screen', 'settings');
    await tab.until('focus', 'Controls');
    await eventually('the arrow', async () => {
      await tapKey(tab, 'Down');
      return (await tab.state()).focus !== 'Controls';
    });
    await tab.screenshot(`phone-${shape}-settings`);

    // The phone's keyboard, which follows the unseen field, stays away until a tap asks for it.
    const keyboardShows = () => tab.run(() => document.activeElement.id === 'typing');
    await tab.choose('Name and identity');
    await tab.until('focus', 'Your name');
    assert.equal(await keyboardShows(), false);
    await tab.click(await tab.rowPlace(), 'touch');
    await eventually('the keyboard', keyboardShows);
    await tab.screenshot(`phone-${shape}-identity`);
  });
