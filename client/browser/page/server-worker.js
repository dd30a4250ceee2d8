// Runs the local server, server/host/browser/main.c, off the page's thread.
//
// Nobody may be told of a change before it is committed, and here a commit counts only once it is
// in IndexedDB. So all that an update sends is held until the files that it changed are stored.

import createServer from './server.js';
import { Program, describe } from './program.js';
import { Sockets } from './sockets.js';
import { ConflictError, Storage, openDatabase } from './storage.js';

const CLAIM_CHECK_MS = 1000;
const TAKEN_OVER = 'this game has been opened in another tab, which carries on from the last save';

const program = new Program();
/** @type {(() => void)[]} */
let held = [];
const sockets = new Sockets(program, output => held.push(output));
/** @type {number[]} */
const unaccepted = [];
let stopWanted = false;

/** @param {import('./child.js').ChildMessage} message */
function tellParent(message) {
  self.postMessage(message);
}

/** @param {unknown} error */
function fail(error) {
  tellParent({ error: error instanceof ConflictError ? TAKEN_OVER : describe(error), ended: true });
  self.close();
}

/** @type {Imports} */
const imports = {
  parent_accept: () => unaccepted.shift() || 0,
  parent_wants_stop: () => stopWanted,
  parent_tell: line => {
    const status = program.text(line);
    held.push(() => tellParent({ status }));
  },
};
Object.assign(program.imports, imports);

/** @param {string[]} words */
async function run(words) {
  const valueOf = (/** @type {string} */ flag) => words[words.indexOf(flag) + 1];
  const [database] = await Promise.all([openDatabase(), program.load(createServer)]);
  const storage = new Storage(database, program, valueOf('--data'));
  await storage.claim(`${storage.folder}/lock`);
  await storage.load();
  if (words.includes('--import'))
    await new Storage(database, program, '').load(valueOf('--import'));
  setInterval(() => storage.checkClaims().catch(fail), CLAIM_CHECK_MS);

  program.module.callMain(words.slice(1));
  let released = Promise.resolve();
  for (let waitMs = 0; waitMs >= 0;) {
    await new Promise(resolve => setTimeout(resolve, waitMs));
    waitMs = program.call('server_update');
    const outputs = held;
    held = [];
    released = Promise.all([released, storage.save()])
      .then(() => outputs.forEach(output => output()));
    released.catch(fail);
  }
  await released;
  tellParent({ ended: true });
}

self.onmessage = ({ data }) => {
  const { words, port, stop } = /** @type {import('./child.js').ParentMessage} */ (data);
  if (words)
    run(words).catch(fail);
  if (port)
    unaccepted.push(sockets.add(port));
  if (stop)
    stopWanted = true;
};
