// The galactic chart, with the pilots and events marked on it. Pointing at a system describes it.

import { html, svg } from './elements.js';

const GALAXIES = 8, WIDTH = 256, HEIGHT = 128, MARGIN = 5;
const JUMP_UNITS = 17.5; // seven light years
const LABELS_MAX = 12;

const picture = svg('svg', { id: 'map', role: 'img', 'aria-label': 'A chart of the galaxy',
                             viewBox: `${-MARGIN} ${-MARGIN} ${WIDTH + 2 * MARGIN} ${HEIGHT + 2 * MARGIN}` });
const [stars, marks, cursor] = [0, 1, 2].map(() => picture.appendChild(svg('g', {})));
const caption = html('p', { id: 'caption', class: 'dim' });
const buttons = Array.from({ length: GALAXIES }, (_, i) =>
  html('button', { class: 'button', 'aria-label': `Galaxy ${i + 1}` }, String(i + 1)));
const root = html('div', {}, picture, caption, html('div', { class: 'galaxies' }, ...buttons));

let galaxy = 0;
/** @type {StarSystem[]} */ let systems = [];
/** @type {Pilot[]} */ let pilots = [];
/** @type {GalaxyEvent[]} */ let events = [];

/** @typedef {{x: number, y: number}} Point */
const distance = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @template {Partial<Place>} T
 * @param {T[]} things
 * @param {number} index
 */
const at = (things, index) => things.filter(thing => thing.galaxy === galaxy && thing.system_index === index);

/**
 * @param {StarSystem} system
 * @param {string} kind
 * @param {number} radius
 */
function ring({ x, y }, kind, radius) {
  return svg('circle', { class: kind, cx: x, cy: y, r: radius });
}

/** Names each marked system, unless that would cover a name that is there already. */
function drawMarks() {
  marks.textContent = '';
  /** @type {DOMRect[]} */ const taken = [];
  systems.forEach((system, index) => {
    const people = at(pilots, index).length, trouble = at(events, index).length;
    if (!people && !trouble)
      return;
    if (people)
      marks.append(ring(system, 'pilots', 1.7));
    if (trouble)
      marks.append(ring(system, 'event', 2.7));
    const left = system.x > WIDTH * 0.75;
    const label = marks.appendChild(svg('text', {
      class: people ? 'pilots' : 'event', x: system.x + (left ? -4 : 4), y: system.y,
      'text-anchor': left ? 'end' : 'start', 'dominant-baseline': 'central',
    }, people > 1 ? `${system.name} ×${people}` : system.name));
    const box = label.getBBox();
    const covers = taken.some(other => box.x < other.x + other.width && other.x < box.x + box.width &&
                                       box.y < other.y + other.height && other.y < box.y + box.height);
    if (covers || taken.length === LABELS_MAX)
      label.remove();
    else
      taken.push(box);
  });
}

function drawStars() {
  const lanes = systems.flatMap((a, i) => systems.slice(0, i)
    .filter(b => distance(a, b) <= JUMP_UNITS).map(b => `M${a.x} ${a.y}L${b.x} ${b.y}`));
  stars.textContent = cursor.textContent = caption.textContent = '';
  stars.append(svg('path', { class: 'lanes', d: lanes.join('') }),
               svg('path', { class: 'stars', d: systems.map(({ x, y }) => `M${x} ${y}h0`).join('') }));
  caption.append(html('span', { class: 'pilots' }, '○ Pilots '),
                 html('span', { class: 'event' }, '○ Events '),
                 'Lines are single jumps. Point at a star to read of it.');
}

/** @param {number} wanted */
async function showGalaxy(wanted) {
  const response = await fetch(`api/galaxy/${wanted}`).catch(() => null);
  if (!response || !response.ok)
    return;
  /** @type {StarSystem[]} */ const found = (await response.json()).systems;
  systems = found.map(system => ({ ...system, y: system.y / 2 })); // as on the game's own charts
  galaxy = wanted;
  buttons.forEach((button, i) => button.classList.toggle('primary', i + 1 === galaxy));
  drawStars();
  drawMarks();
}

/** @param {PointerEvent} event */
function describeNearest({ clientX, clientY }) {
  const toScreen = picture.getScreenCTM();
  if (!toScreen || !systems.length)
    return;
  const point = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
  const system = systems.reduce((a, b) => (distance(b, point) < distance(a, point) ? b : a));
  const index = systems.indexOf(system);
  cursor.textContent = caption.textContent = '';
  cursor.append(ring(system, 'chosen', 3.6));
  caption.append(html('b', { class: 'chosen' }, system.name),
                 ` ${system.government}, ${system.economy}, tech level ${system.tech_level}. `,
                 html('span', { class: 'event' }, at(events, index).map(one => `${one.title}. `).join('')),
                 html('span', { class: 'pilots' }, at(pilots, index).map(({ name }) => name).join(', ')));
}

picture.onpointermove = picture.onpointerdown = describeNearest;
buttons.forEach((button, i) => (button.onclick = () => showGalaxy(i + 1)));

/**
 * Always gives the same element, so that it keeps what the reader has chosen.
 * @param {Pilot[]} pilotsNow
 * @param {GalaxyEvent[]} eventsNow
 */
export function drawMap(pilotsNow, eventsNow) {
  pilots = pilotsNow;
  events = eventsNow;
  if (galaxy)
    drawMarks();
  else
    showGalaxy(1);
  return root;
}
