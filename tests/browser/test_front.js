// The server's front page, and one commander in both clients.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync } from 'node:fs';
import { test } from 'node:test';
import { buyFood, useBrowser, visit } from './fixture.js';
import { BUILD, eventually, launch, startClient, startServer } from './programs.js';

useBrowser();

const MARKUP = '<img src=x onerror=alert(1)>', NAME = MARKUP.slice(0, 16);
const DESKTOP = { width: 1280, height: 1500 }, PHONE = { width: 390, height: 1700, density: 2 };
const HOSTILE = [`server.name=${MARKUP}`, `server.greeting=${MARKUP}`];

/** Waits for the section with that heading, or for the header, to show the text. */
function shows(tab, heading, text) {
  return eventually(`${text} under ${heading}`, () => tab.run((title, wanted) => {
    const found = [...document.querySelectorAll('h2')].find(each => each.textContent === title);
    return (title ? found && found.parentNode : document.querySelector('header'))?.innerText.includes(wanted);
  }, heading, text));
}

async function assertTidy(tab) {
  assert.deepEqual(await tab.run(() => ({
    images: document.images.length,
    scrollsSideways: document.documentElement.scrollWidth > innerWidth,
    foreign: performance.getEntriesByType('resource').filter(({ name }) => !name.startsWith(location.origin)),
  })), { images: 0, scrollsSideways: false, foreign: [] });
}

function middleOf(tab, selector) {
  return tab.run(wanted => {
    const { x, y, width, height } = document.querySelector(wanted).getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }, selector);
}

const gameHasLoaded = tab => eventually('the game', () => tab.run(() => Boolean(window.witchspace)).catch(() => false));

test('a universe shows its pilots, news and map, with names as text, and Play leads in', async () => {
  const server = await startServer('server.mode=universe', 'watch.universe_delay_seconds=0', ...HOSTILE);
  for (const name of [NAME, 'Jameson']) {
    const client = startClient(`127.0.0.1:${server.port}`, '--name', name);
    await client.until('screen', 'status');
    await buyFood(client); // the leaderboard has only those who have done something
  }
  execFileSync(`${BUILD}/bin/witchspace-ctl`, ['--data', server.data, 'start-event', 'siege', 'Riedquat']);
  let tab;
  for (const [shape, size] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    tab = await visit(server.url, size);
    await shows(tab, '', MARKUP);
    for (const heading of ['Who is flying', 'Deadliest', 'Richest'])
      await shows(tab, heading, NAME);
    await shows(tab, 'News', 'Riedquat');
    await shows(tab, 'The galaxy', 'single jumps');
    await tab.click(await middleOf(tab, '#map circle.pilots'));
    await shows(tab, 'The galaxy', `Dictatorship, Rich Agricultural, tech level 5.`);
    await shows(tab, 'The galaxy', NAME);
    await assertTidy(tab);
    await tab.screenshot(`front-universe-${shape}`);
  }
  await tab.click(await middleOf(tab, '#play'));
  await gameHasLoaded(tab);
  await tab.until('screen', 'welcome');
});

test('a match shows its results, and a recording opens at the moment that was typed', async () => {
  const server = await startServer('server.mode=deathmatch', 'watch.match_delay_seconds=0', 'match.lobby=false',
                                   'match.time_limit_seconds=2', ...HOSTILE);
  mkdirSync(`${server.data}/recordings`);
  copyFileSync('tests/fixtures/duel-1.wsr', `${server.data}/recordings/20270104-120000-Ada-v-Ben-duel.wsr`);
  launch(`${BUILD}/bin/witchspace-load`, [`127.0.0.1:${server.port}`, '--pilots', '3', '--seconds', '60']);
  await startClient(`127.0.0.1:${server.port}`, '--name', NAME).until('screen', 'flight');
  let tab;
  for (const [shape, size] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    tab = await visit(server.url, { ...size, height: 1100 });
    await shows(tab, 'Results', NAME);
    await assertTidy(tab);
    await tab.screenshot(`front-match-${shape}`);
  }
  await tab.run(() => document.querySelector('input').focus());
  await tab.type('0:01');
  await tab.run(() => document.querySelector('form button').click());
  await gameHasLoaded(tab);
  await tab.until('screen', 'replay');
  assert.match(await tab.run(() => location.search), /&t=1$/);
  assert.ok((await tab.state()).replay.tick >= 60);
});

test('a private game shows only the way in', async () => {
  const server = await startServer('server.allow=192.0.2.1', 'server.name=The Old Worlds Club');
  const tab = await visit(server.url, { ...PHONE, height: 700 });
  await shows(tab, '', 'A private game');
  assert.equal(await tab.run(() => document.querySelector('main').innerText), '');
  await tab.screenshot('front-private');
});

test('a code from the desktop lets a browser fly its commander, after a reload too', async () => {
  const server = await startServer('server.mode=universe');
  const desktop = startClient(`127.0.0.1:${server.port}`, '--name', 'Ann', '--size', '800x600');
  await desktop.until('screen', 'status');
  const tab = await visit(`${server.url}/play?name=Other`, { width: 800, height: 600 });
  await tab.until('screen', 'status');
  await desktop.steps('press Escape', 'until screen menu 60');
  while ((await desktop.state()).focus !== 'Other devices')
    await desktop.steps('press Down', 'wait 0.1');
  await desktop.steps('press Return', 'until screen devices 60', 'press Return');
  const { devices } = await desktop.until('devices.has_code', true);

  await tab.steps('press Escape');
  await tab.choose('Other devices');
  await tab.until('screen', 'devices');
  await tab.steps('press Return');
  await tab.until('devices.has_code', true);
  await tab.screenshot('code-shown');
  await tab.choose('Enter a code');
  await tab.until('screen', 'enter_code');
  await tab.type(devices.code.toLowerCase());
  await tab.screenshot('code-entered');
  await tab.steps('press Return');
  await tab.until('commander.name', 'Ann');
  await tab.reload();
  await tab.until('commander.name', 'Ann');
});
