// The client's files: its profile in storage, and those that are fetched, picked or downloaded.

import { describe } from './program.js';
import { ConflictError, Storage } from './storage.js';

/** @typedef {import('./program.js').Program} Program */

export const PROFILE_FOLDER = '/profile';

// As in common/platform/browser/js.h.
export const FONT_FOLDER = '/fonts';

const SAVE_PERIOD_MS = 250;
// A file is stored whole, so a recording that is still growing is stored less often.
const RECORDING_SAVE_PERIOD_MS = 5000;
const RECORDING_MB_MAX = 256, OTHER_FILE_MB_MAX = 16;

export class Profile {
  /**
   * @param {IDBDatabase} database
   * @param {Program} program
   */
  constructor(database, program) {
    this.program = program;
    this.storage = new Storage(database, program, PROFILE_FOLDER);
    this.otherTabs = new BroadcastChannel('witchspace-profile');
    this.otherTabs.onmessage = ({ data }) => this.storage.load(data);
    this.failing = false;
  }

  keepSaved() {
    setInterval(() => this.save(path => path.endsWith('.wsr')), SAVE_PERIOD_MS);
    setInterval(() => this.save(), RECORDING_SAVE_PERIOD_MS);
    document.addEventListener('visibilitychange', () => this.save());
  }

  /**
   * Never fails. Where another tab has saved a file first, that tab's version is the one kept.
   * @param {(path: string) => boolean} [canWait]
   */
  async save(canWait) {
    try {
      for (const path of await this.storage.save(canWait)) {
        this.otherTabs.postMessage(path);
        this.failing = false;
      }
    } catch (error) {
      if (error instanceof ConflictError)
        await this.storage.load();
      else if (!this.failing)
        this.program.call('browser_toast', `The browser is not saving: ${describe(error)}`);
      this.failing = !(error instanceof ConflictError);
    }
  }
}

/**
 * @param {string} url
 * @returns {Promise<Uint8Array>}
 */
export async function fetchBytes(url) {
  const response = await fetch(url, { mode: 'same-origin' });
  if (!response.ok)
    throw new Error(`Cannot fetch ${url}: the server answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Takes a file from the player's computer. A recording is played, and the path of anything else is
 * typed into the field that has the focus.
 * @param {Profile} profile
 * @param {File} file
 */
async function upload({ program }, file) {
  const isRecording = file.name.toLowerCase().endsWith('.wsr');
  const limitMb = isRecording ? RECORDING_MB_MAX : OTHER_FILE_MB_MAX;
  if (file.size > limitMb << 20) {
    program.call('browser_toast', `That file is larger than ${limitMb} MB.`);
    return;
  }
  // The local server can see only what is in the profile.
  const path = isRecording ? '/tmp/dropped.wsr' : `${PROFILE_FOLDER}/your-file`;
  program.writeFile(path, new Uint8Array(await file.arrayBuffer()));
  program.call(isRecording ? 'browser_replay' : 'browser_text', path);
}

/** @param {Profile} profile */
export function provideFiles(profile) {
  const { program } = profile;
  const uploadFirst = (/** @type {FileList | null} */ files) =>
    files && files[0] && upload(profile, files[0]);
  addEventListener('dragover', event => event.preventDefault());
  addEventListener('drop', event => {
    event.preventDefault();
    uploadFirst(event.dataTransfer && event.dataTransfer.files);
  });

  /** @type {Map<string, boolean>} Each font that has been asked for, and whether there is hope of it. */
  const fonts = new Map();

  /** @type {Imports} */
  const imports = {
    font_fetch: pointer => {
      const name = program.text(pointer);
      if (!fonts.has(name)) {
        fonts.set(name, true);
        fetchBytes(`app/${encodeURIComponent(name)}`)
          .then(bytes => program.writeFile(`${FONT_FOLDER}/${name}`, bytes))
          .catch(() => fonts.set(name, false));
      }
      return fonts.get(name);
    },
    file_pick: () => {
      const picker = Object.assign(document.createElement('input'), { type: 'file' });
      picker.onchange = () => uploadFirst(picker.files);
      picker.click();
    },
    file_download: pointer => {
      const path = program.text(pointer);
      const href = URL.createObjectURL(new Blob([program.module.FS.readFile(path)]));
      program.module.FS.unlink(path);
      Object.assign(document.createElement('a'), { href, download: path.split('/').pop() }).click();
      setTimeout(() => URL.revokeObjectURL(href));
    },
  };
  Object.assign(program.imports, imports);
}
