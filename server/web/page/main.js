// Keeps the front page up to date from the documents under /api/.

import { html, number } from './elements.js';
import { SECTIONS } from './sections.js';

const REFRESH_MS = 5000;

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const documents = /** @type {Documents} */ ({});
const panels = SECTIONS.map(section => ({
  section,
  drawnFrom: '',
  box: element('sections').appendChild(html('section', { hidden: '', class: section.wide ? 'wide' : '' })),
}));

/** @param {keyof Documents} name */
async function fetchDocument(name) {
  const response = await fetch(`api/${name}`);
  if (!response.ok)
    throw new Error(await response.text());
  documents[name] = await response.json();
}

/** @param {Status} status */
function summary(status) {
  if (status.private)
    return status.password ? 'A private game. You will need the password.' : 'A private game.';
  return [status.mode_title, `${number(status.pilot_count)} of ${number(status.max_pilots)} pilots`,
          status.spectator_count && `${number(status.spectator_count)} watching`,
          status.delay_seconds && `shown ${status.delay_seconds} s late`].filter(Boolean).join(' · ');
}

/** Text that has not changed is left alone, so that it stays selected. */
function setText(/** @type {string} */ id, text = '') {
  if (element(id).textContent !== text)
    element(id).textContent = text;
}

/** @param {Status} status */
function drawHeader(status) {
  const link = (/** @type {string} */ page) => new URL(`${page}#key=${status.key}`, location.href).href;
  document.title = `${status.name} · Witchspace`;
  setText('name', status.name);
  setText('greeting', status.greeting);
  setText('summary', summary(status));
  setText('invitation', link('play'));
  setText('advice', status.browser_client ? '' :
    'This server has no browser client, so join with the program, as below. Its host can add one with ' +
    'deploy/run.sh web.');
  element('ways').hidden = !status.browser_client;
  element('watch').hidden = status.max_spectators === 0;
  ['play', 'watch'].forEach(page => element(page).setAttribute('href', link(page)));
}

/** @param {Section} section */
function applies({ only }) {
  const { status } = documents;
  return !status.private && (!only || (only === 'universe') === (status.mode === 'universe'));
}

/** A panel is drawn only when its facts change, so that nothing is lost from under the reader. */
function drawPanel(/** @type {typeof panels[0]} */ panel) {
  const { section, box } = panel;
  const facts = applies(section) ? JSON.stringify(section.needs.map(name => documents[name])) : '';
  if (facts === panel.drawnFrom)
    return;
  panel.drawnFrom = facts;
  const content = facts && section.draw(documents);
  box.hidden = !content;
  if (content && content !== box.lastChild) {
    box.textContent = '';
    box.append(html('h2', {}, section.title), content);
  }
}

async function refresh() {
  try {
    await fetchDocument('status');
    drawHeader(documents.status);
    const needed = new Set(SECTIONS.filter(applies).flatMap(section => section.needs));
    needed.delete('status');
    await Promise.all([...needed].map(fetchDocument));
  } catch (error) {
    setText('summary', 'The server is not answering. This page will keep trying.');
    return;
  }
  panels.forEach(drawPanel);
}

async function keepFresh() {
  await refresh();
  // A hidden tab gets no animation frames, so it asks for nothing.
  setTimeout(() => requestAnimationFrame(keepFresh), REFRESH_MS);
}

keepFresh();
