// The real programs, on loopback and in scratch folders, and a static site.

import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

/** No test asserts a timing, so this is long enough for a loaded machine. */
export const PATIENCE_S = Number(process.env.PATIENCE_S || 60);

export const BUILD = resolve(process.env.BUILD_DIR || 'build');

const scratch = mkdtempSync(`${tmpdir()}/witchspace-browser-`);
const running = new Set();
process.on('exit', () => {
  running.forEach(child => signalGroup(child, 'SIGKILL'));
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
['SIGINT', 'SIGTERM'].forEach(signal => process.on(signal, () => process.exit(1)));

export function scratchFolder() {
  return mkdtempSync(`${scratch}/`);
}

/** Waits until `check` gives something, and returns that. */
export async function eventually(what, check) {
  for (const end = Date.now() + PATIENCE_S * 1000; Date.now() < end; await sleep(20)) {
    const found = await check();
    if (found)
      return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** A port below those that the system hands out, so that no client's UDP socket has it either. */
export async function freePort() {
  const port = randomInt(20000, 32000);
  const server = createServer().listen(port, '127.0.0.1');
  try {
    await once(server, 'listening');
  } catch (error) {
    if (error.code !== 'EADDRINUSE')
      throw error;
    return freePort();
  }
  await once(server.close(), 'close');
  return port;
}

/** The program leads a process group, so that stopping it stops its own children too. */
export function launch(program, words, environment = {}) {
  const child = spawn(program, words, { detached: true, env: { ...process.env, ...environment } });
  child.lines = [];
  for (const input of [child.stdout, child.stderr])
    createInterface({ input }).on('line', line => child.lines.push(line));
  child.line = pattern => eventually(`${pattern} from ${program}`, () => {
    const match = child.lines.map(line => pattern.exec(line)).find(Boolean);
    if (!match && child.exitCode !== null)
      throw new Error(`${program} ended: ${child.lines.join('\n')}`);
    return match;
  });
  running.add(child);
  return child;
}

function signalGroup(child, signal) {
  try {
    process.kill(-child.pid, signal);
  } catch (error) {
    if (error.code !== 'ESRCH')
      throw error;
  }
}

export async function stop(child) {
  const ended = child.exitCode === null && child.signalCode === null && once(child, 'exit');
  signalGroup(child, 'SIGTERM');
  await ended;
  running.delete(child);
}

/** Stops every program but these. */
export function stopAllBut(...kept) {
  return Promise.all([...running].filter(child => !kept.includes(child)).map(stop));
}

/** `settings` are SECTION.KEY=VALUE texts. */
export async function startServer(...settings) {
  const data = scratchFolder(), port = await freePort();
  const quiet = ['server.seed=1984', 'network.lan=false', 'watch.match_delay_seconds=0', 'web.names=game.test'];
  const server = launch(`${BUILD}/bin/witchspace-server`, [
    '--bind', '127.0.0.1', '--port', String(port), '--data', data,
    ...[...quiet, ...settings].flatMap(setting => ['--set', setting])]);
  await server.line(/listening on/);
  return Object.assign(server, { port, data, url: `http://game.test:${port}` });
}

/** The desktop client, with the same `steps`, `until` and `state` as a browser's tab. */
export function startClient(...words) {
  const client = launch(`${BUILD}/bin/witchspace`,
                        ['--profile', scratchFolder(), '--size', '320x240', '--script', '-', ...words],
                        { SDL_VIDEODRIVER: 'dummy', SDL_AUDIODRIVER: 'dummy' });
  client.steps = async (...lines) => {
    client.lines.length = 0;
    client.stdin.write([...lines, 'state\n'].join('\n'));
    return JSON.parse((await client.line(/^\{.*/))[0]);
  };
  client.until = (field, value) => client.steps(`until ${field} ${value} ${PATIENCE_S}`);
  client.state = () => client.steps();
  return client;
}

/** Serves the built folder under /game/, as any static site would. `extra` adds files by name. */
export async function startStaticSite(extra = {}) {
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css',
                  '.wasm': 'application/wasm', '.svg': 'image/svg+xml' };
  const requested = [];
  const site = createServer((request, response) => {
    const name = new URL(request.url, 'http://site').pathname.replace(/^\/game\//, '') || 'index.html';
    requested.push(name);
    try {
      const body = readFileSync(extra[name] || `${BUILD}/web/${name}`);
      response.writeHead(200, { 'Content-Type': types[extname(name)] || 'application/octet-stream' }).end(body);
    } catch (error) {
      response.writeHead(404).end();
    }
  });
  await once(site.listen(0, '127.0.0.1').unref(), 'listening');
  const origin = `http://site.test:${site.address().port}`;
  return { origin, url: `${origin}/game/`, requested };
}
