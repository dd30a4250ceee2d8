// Drives headless Chromium or Firefox through WebDriver BiDi, which both of them speak.

import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { PATIENCE_S, eventually, freePort, launch, scratchFolder, stop } from './programs.js';

const WebSocket = createRequire('/')('/usr/share/nodejs/ws');

/** It leads to loopback. Unlike localhost it is no secure context, as a friend's server is not. */
export const HOST = 'game.test';

/** WebDriver's codes for keys that have no character. */
export const KEYS = {
  backspace: '\uE003', enter: '\uE006', shift: '\uE008', ctrl: '\uE009', escape: '\uE00C',
  down: '\uE015', f11: '\uE03B',
};

async function startChromium(touch) {
  const port = await freePort();
  const driver = launch('chromedriver', [`--port=${port}`]);
  await driver.line(/started successfully/);
  const args = [
    '--headless', '--no-sandbox', '--disable-gpu', '--disable-dev-shm-usage', '--no-proxy-server',
    '--disable-component-update', `--user-data-dir=${scratchFolder()}`,
    `--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
    ...(touch ? ['--blink-settings=primaryPointerType=2,availablePointerTypes=2'] : []),
  ];
  // The driver would otherwise spare hidden tabs the throttling that players' tabs get.
  const excludeSwitches = ['disable-background-timer-throttling', 'disable-backgrounding-occluded-windows'];
  const alwaysMatch = { webSocketUrl: true, 'goog:chromeOptions': { args, excludeSwitches } };
  const answer = await fetch(`http://127.0.0.1:${port}/session`, {
    method: 'POST', body: JSON.stringify({ capabilities: { alwaysMatch } }) });
  const { value } = await answer.json();
  if (!answer.ok)
    throw new Error(value.message);
  return { process: driver, url: value.capabilities.webSocketUrl };
}

async function startFirefox(touch) {
  const profile = scratchFolder();
  const preferences = { 'network.dns.forceResolve': '127.0.0.1', 'network.proxy.type': 0,
                        'dom.security.https_first': false, 'ui.primaryPointerCapabilities': touch ? 1 : 6 };
  writeFileSync(`${profile}/user.js`, Object.entries(preferences)
    .map(pair => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`).join(''));
  const firefox = launch('firefox-esr', ['--headless', '--profile', profile, '--remote-debugging-port=0'],
                         { HOME: profile });
  const [url] = await firefox.line(/ws:\/\/\S+/);
  return { process: firefox, url: `${url}/session` };
}

export class Browser {
  /** BROWSER in the environment chooses chromium, which is the default, or firefox. */
  static async open({ touch = false } = {}) {
    const browser = new Browser();
    browser.name = process.env.BROWSER === 'firefox' ? 'firefox' : 'chromium';
    const started = await (browser.name === 'firefox' ? startFirefox : startChromium)(touch);
    Object.assign(browser, { process: started.process, waiting: new Map(), lastId: 0, errors: [] });
    browser.socket = new WebSocket(started.url);
    browser.socket.on('message', data => browser.receive(JSON.parse(data)));
    await new Promise((resolve, reject) => browser.socket.on('open', resolve).on('error', reject));
    if (browser.name === 'firefox')
      await browser.send('session.new', { capabilities: {} });
    await browser.send('session.subscribe', { events: ['log.entryAdded'] });
    return browser;
  }

  receive({ id, method, params, result, error, message }) {
    // Firefox reports a WebSocket that fails as an error, though the game then tries another way in.
    if (method === 'log.entryAdded' && params.type === 'javascript' && !/ at ws:\/\/\S+\/link/.test(params.text))
      this.errors.push(params.text);
    if (method === 'log.entryAdded' && process.env.VERBOSE)
      console.log(`  page: ${params.text}`);
    if (this.waiting.has(id))
      this.waiting.get(id)(result, error && new Error(`${error}: ${message}`));
    this.waiting.delete(id);
  }

  send(method, params) {
    this.socket.send(JSON.stringify({ id: ++this.lastId, method, params }));
    return new Promise((resolve, reject) =>
      this.waiting.set(this.lastId, (result, error) => (error ? reject(error) : resolve(result))));
  }

  /** Somebody else's computer, with its own storage and cache. */
  async newUser() {
    return (await this.send('browser.createUserContext', {})).userContext;
  }

  /** A small window by default, because drawing it is most of a test's work. */
  async newTab(userContext, { width = 480, height = 360, density = 1, type = 'window' } = {}) {
    const { context } = await this.send('browsingContext.create', { type, userContext });
    const tab = new Tab(this, userContext, context);
    await tab.send('browsingContext.setViewport', { viewport: { width, height }, devicePixelRatio: density });
    return tab;
  }

  async close() {
    this.socket.terminate();
    await stop(this.process);
  }
}

class Tab {
  constructor(browser, userContext, context) {
    Object.assign(this, { browser, userContext, context });
  }

  /** A second tab of the same user's. */
  another() {
    return this.browser.newTab(this.userContext);
  }

  /** Has a function run in each page that the tab opens, before the page's own scripts. */
  preload(action) {
    return this.browser.send('script.addPreloadScript',
                             { functionDeclaration: String(action), contexts: [this.context] });
  }

  send(method, params = {}) {
    return this.browser.send(method, { context: this.context, ...params });
  }

  async open(url) {
    await this.send('browsingContext.navigate', { url, wait: 'complete' });
    return this;
  }

  reload() {
    return this.send('browsingContext.reload', { wait: 'complete' });
  }

  close() {
    return this.send('browsingContext.close');
  }

  /** Runs a function in the page. Its arguments and its result go as JSON. */
  async run(action, ...values) {
    const expression = `(async () => JSON.stringify(await (${action})(...${JSON.stringify(values)})))()`;
    const answer = await this.browser.send('script.evaluate', {
      expression, target: { context: this.context }, awaitPromise: true });
    if (answer.type === 'exception')
      throw new Error(answer.exceptionDetails.text);
    return answer.result.value && JSON.parse(answer.result.value);
  }

  /** Runs script steps, and returns what the last one printed. */
  async steps(...lines) {
    return (await this.run(all => Promise.all(all.map(window.witchspace.step)), lines)).pop();
  }

  async until(field, value) {
    try {
      await this.steps(`until ${field} ${value} ${PATIENCE_S}`);
    } catch (error) {
      const { screen, focus, refusal } = await this.state();
      await this.screenshot('failure');
      throw new Error(`${error.message}, at ${JSON.stringify({ screen, focus, refusal })}`);
    }
  }

  state() {
    return this.run(() => window.witchspace.state());
  }

  /** Moves down a menu to the row with that label. */
  moveTo(label) {
    return eventually(`the row ${label}`, async () =>
      (await this.state()).focus === label || this.steps('press Down').then(() => false));
  }

  async choose(label) {
    await this.moveTo(label);
    await this.steps('press Return');
  }

  act(type, actions, parameters) {
    return this.send('input.performActions', { actions: [{ type, id: type, parameters, actions }] });
  }

  /** Real key events. The keys go down in order, and then come up. */
  press(...keys) {
    return this.act('key', [...keys.map(value => ({ type: 'keyDown', value })),
                            ...keys.reverse().map(value => ({ type: 'keyUp', value }))]);
  }

  async type(text) {
    for (const character of text)
      await this.press(character);
  }

  /** Types as an input method does: a draft first, and then the word. Only Chromium can be made to. */
  async compose(draft, word) {
    const { session } = await this.send('goog:cdp.getSession');
    const command = (method, params) => this.browser.send('goog:cdp.sendCommand', { session, method, params });
    await command('Input.imeSetComposition', { text: draft, selectionStart: 0, selectionEnd: 0 });
    await this.steps('wait 0.1');
    await command('Input.insertText', { text: word });
  }

  /** A real click, or with 'touch' a tap, at a place in the page. */
  click({ x, y }, pointerType = 'mouse') {
    return this.act('pointer', [{ type: 'pointerMove', x: Math.round(x), y: Math.round(y) },
                                { type: 'pointerDown', button: 0 }, { type: 'pointerUp', button: 0 }],
                    { pointerType });
  }

  /** The middle of the game's selected row, or of the row that many below it. */
  rowPlace(rowsBelow = 0) {
    return this.run(rows => {
      const { focus_box: box, picture } = window.witchspace.state();
      const scale = document.getElementById('picture').clientWidth / picture.width;
      return { x: (box.x + box.width / 2) * scale, y: (box.y + box.height * (rows + 0.5)) * scale };
    }, rowsBelow);
  }

  /** Does nothing unless SCREENSHOTS in the environment names a folder. */
  async screenshot(name) {
    const folder = process.env.SCREENSHOTS;
    if (!folder)
      return;
    const { data } = await this.send('browsingContext.captureScreenshot');
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/${this.browser.name}-${name}.png`, Buffer.from(data, 'base64'));
  }
}
