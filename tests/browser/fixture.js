// One browser for a file of tests. Each test ends with its tabs closed and its programs stopped.

import assert from 'node:assert/strict';
import { after, afterEach, before } from 'node:test';
import { Browser } from './browser.js';
import { stopAllBut } from './programs.js';

let browser;
const users = [];

export function useBrowser(options) {
  before(async () => (browser = await Browser.open(options)));
  after(() => browser.close());
  afterEach(async () => {
    const errors = browser.errors.splice(0);
    for (const user of users.splice(0))
      await browser.send('browser.removeUserContext', { userContext: user });
    await stopAllBut(browser.process);
    assert.deepEqual(errors, []);
  });
}

/** A tab on a computer of its own, with empty storage. */
export async function newUser(shape) {
  const userContext = await browser.newUser();
  users.push(userContext);
  return browser.newTab(userContext, shape);
}

export async function visit(url, shape) {
  return (await newUser(shape)).open(url);
}

/** Buys a tonne, from any docked page, and returns the cash that is left. */
export async function buyFood(tab) {
  const had = (await tab.state()).commander.cargo.Food || 0;
  await tab.steps('press 2');
  await tab.until('screen', 'buy');
  await tab.steps('press Right');
  await tab.until('commander.cargo.Food', had + 1);
  return (await tab.state()).commander.cash;
}
