// Starts the client as the page's address says, and runs its frames.

import createClient from './client.js';
import { provideChild } from './child.js';
import { provideDisplay } from './display.js';
import { FONT_FOLDER, PROFILE_FOLDER, Profile, fetchBytes, provideFiles } from './files.js';
import { provideInput } from './input.js';
import { Program, describe } from './program.js';
import { provideScripts } from './script.js';
import { Sockets } from './sockets.js';
import { openDatabase } from './storage.js';
import { Typing } from './typing.js';

const FONTS = ['DejaVuSansMono.ttf', 'DejaVuSansMono-Bold.ttf'];
const RECORDING_PATH = '/tmp/linked.wsr';

// With no frame for this long the tab must be hidden, and the heartbeat takes over.
const FRAME_OVERDUE_MS = 150;

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const query = new URLSearchParams(location.search);
const program = new Program();
let running = false, lastFrameMs = 0, busyMs = 0;
const endScripts = provideScripts(program, () => running);

/** @param {string} text */
function end(text) {
  running = false;
  endScripts(text);
  element('notice-text').textContent = text;
  element('notice').hidden = element('reload').hidden = false;
}

/** The desktop client's command line that means the same as this page's address. */
function commandLine() {
  const words = ['--profile', PROFILE_FOLDER, '--transport', 'tcp'];
  const page = location.pathname.split('/').pop();
  const name = query.get('name'), moment = query.get('t');
  const isInvitation = page === 'play' || page === 'watch' || location.hash.includes('key=');
  const ownLink = `${location.origin}/play${location.hash}`;
  const address = query.has('join') ? query.get('join') : isInvitation && ownLink;
  if (name)
    words.push('--name', name);
  if (query.has('recording'))
    words.push('--replay', RECORDING_PATH, ...(moment ? ['--from', moment] : []));
  else if (address)
    words.push(...(page === 'watch' || query.has('watch') ? ['--spectate'] : []), '--', address);
  return words;
}

/** @returns {[string, string][]} The address and the path of each file that the first frame needs. */
function filesToFetch() {
  const recording = query.get('recording');
  return FONTS.map(font => /** @type {[string, string]} */ ([`app/${font}`, `${FONT_FOLDER}/${font}`]))
    .concat(recording ? [[recording, RECORDING_PATH]] : []);
}

function runFrame() {
  if (!running)
    return;
  lastFrameMs = performance.now();
  try {
    if (!program.call('browser_frame'))
      end(program.lastError);
  } catch (error) {
    end(`The game has crashed: ${describe(error)}`);
    throw error;
  }
  busyMs += performance.now() - lastFrameMs;
}

function runFrames() {
  requestAnimationFrame(function next() {
    requestAnimationFrame(next);
    if (running && program.call('browser_frame_is_due'))
      runFrame();
  });
  // A hidden tab gets no animation frames and hardly any timers, but a worker's timers go on.
  new Worker('app/heartbeat.js').onmessage = () => {
    if (performance.now() - lastFrameMs > FRAME_OVERDUE_MS)
      runFrame();
  };
}

async function start() {
  const canvas = /** @type {HTMLCanvasElement} */ (element('picture'));
  const files = filesToFetch();
  const [database, contents] = await Promise.all([
    openDatabase(), Promise.all(files.map(([url]) => fetchBytes(url))), program.load(createClient)]);
  files.forEach(([, path], i) => program.writeFile(path, contents[i]));

  const profile = new Profile(database, program);
  await profile.storage.load();
  // The key is stored before it is used, so that two new tabs end up with the same one.
  program.call('browser_make_key', PROFILE_FOLDER);
  await profile.save();

  program.imports.busy_ms = () => busyMs;
  provideChild(program, new Sockets(program), profile);
  provideDisplay(program, canvas);
  provideFiles(profile);
  const typing = new Typing(program, /** @type {HTMLInputElement} */ (element('typing')));
  provideInput(program, canvas, typing, runFrame);
  program.module.callMain(commandLine());
  if (!program.call('browser_has_started'))
    throw new Error(program.lastError.replace(/^witchspace: | \(see --help\)$/g, ''));
  profile.keepSaved();
  running = element('notice').hidden = true;
  runFrame();
  runFrames();
}

element('reload').onclick = () => location.reload();
addEventListener('hashchange', () => location.reload()); // another invitation to the same page
start().catch(error => end(describe(error)));
