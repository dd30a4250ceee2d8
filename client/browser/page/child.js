// The page's end of the local server. A worker stands in for the child process of a desktop client.

import { describe } from './program.js';

// As in common/platform/browser/js.h and child_process.h.
const RUNNING = -1, ENDED = -2, STREAM_ERRORS = 1, STREAM_STATUS = 2;

/** @typedef {{status?: string, error?: string, ended?: true}} ChildMessage */
/** @typedef {{words?: string[], port?: MessagePort, stop?: true}} ParentMessage */

class Child {
  /**
   * @param {string[]} words
   * @param {import('./files.js').Profile} profile
   */
  constructor(words, profile) {
    /** @type {[number, string][]} */
    this.lines = [];
    this.ended = false;
    this.profile = profile;
    this.worker = new Worker('app/server-worker.js', { type: 'module' });
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = ({ message }) =>
      this.receive({ error: message || 'its files could not be fetched', ended: true });
    // The server reads its folder from storage, so what the client has removed must go first.
    this.ready = profile.save();
    this.send({ words });
  }

  /** @param {ParentMessage} message */
  send(message) {
    this.ready.then(() => this.worker.postMessage(message, message.port ? [message.port] : []));
  }

  /** @param {ChildMessage} message */
  receive({ status, error, ended }) {
    if (status)
      this.lines.push([STREAM_STATUS, status]);
    if (error)
      this.lines.push([STREAM_ERRORS, error]);
    if (!ended)
      return;
    this.worker.terminate();
    this.profile.storage.load()
      .catch(failure => console.warn(describe(failure)))
      .then(() => (this.ended = true));
  }
}

/**
 * @param {import('./program.js').Program} program
 * @param {import('./sockets.js').Sockets} sockets
 * @param {import('./files.js').Profile} profile
 */
export function provideChild(program, sockets, profile) {
  /** @type {Child} The client runs one at a time. */
  let child;
  /** @type {Imports} */
  const imports = {
    child_start: list => {
      const words = [];
      for (let at = list / Uint32Array.BYTES_PER_ELEMENT; program.module.HEAPU32[at]; at++)
        words.push(program.text(program.module.HEAPU32[at]));
      child = new Child(words, profile);
    },
    child_read_line: (line, size) => {
      const next = child.lines.shift();
      if (!next)
        return child.ended ? ENDED : RUNNING;
      program.module.stringToUTF8(next[1], line, size);
      return next[0];
    },
    child_connect: () => {
      const { port1, port2 } = new MessageChannel();
      child.send({ port: port2 });
      return sockets.add(port1);
    },
    child_stop: () => child.send({ stop: true }),
  };
  Object.assign(program.imports, imports);
}
