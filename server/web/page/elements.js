// Builds the page's elements. A string only ever becomes a text node, so a name is never markup.

/** @typedef {Node | string} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 */
export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** A name that is written from right to left must not turn the words around it. */
export const pilotName = (/** @type {string} */ text) => html('bdi', {}, text);

export const dim = (/** @type {Child[]} */ ...children) => html('span', { class: 'dim' }, ...children);

/** Its first child goes to the left, and its last to the right. */
export const row = (/** @type {Child[]} */ ...children) => html('div', { class: 'row' }, ...children);

/** @param {Child[][]} items */
export function list(items) {
  return items.length ? html('ul', {}, ...items.map(item => html('li', {}, ...item))) : null;
}

/**
 * A table with its rows numbered.
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function ranking(headings, rows) {
  const line = (/** @type {'th' | 'td'} */ tag, /** @type {Child[]} */ cells) =>
    html('tr', {}, ...cells.map(cell => html(tag, {}, cell)));
  return rows.length ? html('table', {}, line('th', ['#', ...headings]),
                            ...rows.map((cells, i) => line('td', [String(i + 1), ...cells]))) : null;
}

/** The time of day if it is today, and otherwise the date too. */
export function when(/** @type {number} */ unixSeconds) {
  const date = new Date(unixSeconds * 1000);
  /** @type {Intl.DateTimeFormatOptions} */
  const day = date.toDateString() === new Date().toDateString() ? {} : { day: 'numeric', month: 'short' };
  return html('time', { datetime: date.toISOString() },
              date.toLocaleString(undefined, { ...day, hour: 'numeric', minute: '2-digit' }));
}

export const number = (/** @type {number} */ value) => Math.floor(value).toLocaleString();
