// The sections of the page, in order. To add one, write its function and give it a row in SECTIONS.

import { dim, html, list, number, pilotName, ranking, row, when } from './elements.js';
import { drawMap } from './map.js';

/** @param {Pilot} pilot */
function whereabouts({ doing, system }) {
  if (!doing || !system)
    return doing || '';
  return doing === 'docked' ? `docked at ${system}` : `flying near ${system}`;
}

/** @param {Documents} documents */
function drawPilots({ status }) {
  const items = status.pilots.map(pilot => [row(pilotName(pilot.name), dim(whereabouts(pilot)))]);
  if (status.pilot_count > items.length)
    items.push([row(dim(`and ${number(status.pilot_count - items.length)} more`))]);
  return list(items) || html('p', {}, dim('Nobody, just now. The sky is all yours.'));
}

const openEvents = (/** @type {Documents} */ { events }) =>
  events.events.filter(event => event.state === 'open');

/** @param {Documents} documents */
function drawEvents(documents) {
  return list(openEvents(documents).map(event => [
    row(html('span', {}, `${event.title} at `, html('span', { class: 'event' }, event.system)),
        dim(`${number(event.progress)} of ${number(event.target)} ${event.units}`)),
    html('progress', { value: event.progress, max: event.target, 'aria-label': event.title })]));
}

/** @param {Documents} documents */
function drawNews({ news }) {
  return list(news.news.map(headline => [row(html('span', {}, headline.text), when(headline.time))]));
}

/** @param {Documents} documents */
function drawRanks({ leaderboard }) {
  return ranking(['Commander', 'Rank', 'Points'], leaderboard.by_rank.map(leader =>
    [pilotName(leader.name), dim(leader.rank), number(leader.points)]));
}

/** @param {Documents} documents */
function drawWealth({ leaderboard }) {
  return ranking(['Commander', 'Worth'], leaderboard.by_wealth.map(leader =>
    [pilotName(leader.name), `${number(leader.wealth)} Cr`]));
}

/** @param {Documents} documents */
function drawRatings({ leaderboard }) {
  return ranking(['Pilot', 'Won', 'Rating'], leaderboard.ratings.map(pilot =>
    [pilotName(pilot.name), dim(`${pilot.wins} of ${pilot.rounds}`), String(pilot.rating)]));
}

/** @param {Round} round */
function verdict({ ending, winner }) {
  if (ending === 'void')
    return dim('Void');
  return winner ? html('b', {}, pilotName(winner), ' won') : html('b', {}, 'A draw');
}

/** @param {Documents} documents */
function drawResults({ results }) {
  return list(results.results.map(round => [
    row(verdict(round), when(round.time)),
    dim(...round.pilots.flatMap((pilot, i) =>
      [i ? ', ' : 'Kills: ', pilotName(pilot.name), `\u00a0${pilot.kills}`]))]));
}

/** @param {Recording} recording */
function watchForm({ name }) {
  const moment = html('input', { placeholder: '0:00', pattern: '\\d+([:.][0-5]\\d){0,2}',
                                 inputmode: 'decimal', title: 'Minutes and seconds, such as 1:30' });
  const form = html('form', {}, html('label', {}, dim('from'), moment),
                    html('button', { class: 'button' }, 'Watch'));
  form.onsubmit = event => {
    event.preventDefault();
    const seconds = moment.value.split(/[:.]/).reduce((sum, part) => sum * 60 + Number(part), 0);
    location.assign(`watch?recording=recordings/${encodeURIComponent(name)}&t=${seconds}`);
  };
  return form;
}

/** It reads as the file's name does, less the date. */
function downloadLink(/** @type {Recording} */ { name, bytes }) {
  const href = `recordings/${encodeURIComponent(name)}`, title = `Download ${number(bytes / 1000)} kB`;
  return html('a', { href, title, download: '' }, name.replace(/^[\dT-]+-|\.wsr$/g, '').replace(/-/g, ' '));
}

/** @param {Documents} documents */
function drawRecordings({ recordings, status }) {
  return list(recordings.recordings.map(recording => [
    row(html('span', {}, downloadLink(recording), html('br', {}), when(recording.time)),
        status.browser_client ? watchForm(recording) : '')]));
}

/**
 * @param {Tie} tie
 * @param {boolean} watchable
 */
function drawTie(tie, watchable) {
  const empty = tie.outcome === 'bye' ? 'bye' : '…';
  const side = (/** @type {string} */ name, /** @type {number} */ wins) => row(
    !name ? dim(empty) : name === tie.winner ? html('b', {}, pilotName(name)) : pilotName(name),
    tie.cyan_wins + tie.gold_wins ? String(wins) : '');
  const links = tie.recordings.flatMap((name, i) => {
    const path = `recordings/${encodeURIComponent(name)}`;
    return [html('a', { href: watchable ? `watch?recording=${path}` : path }, `round ${i + 1}`), ' '];
  });
  const remark = tie.outcome === 'seated' ? 'being played' :
    ['walkover', 'awarded'].includes(tie.outcome) ? tie.outcome : '';
  return html('div', { class: 'tie' },
    side(tie.cyan, tie.cyan_wins), side(tie.gold, tie.gold_wins), dim(...links, remark));
}

/** @param {Documents} documents */
function drawCup({ cup: { cup }, status }) {
  if (cup.state === 'none')
    return null;
  const stages = [...new Set(cup.ties.map(tie => tie.stage))].map(stage =>
    html('div', {}, dim(stage), html('div', {},
      ...cup.ties.filter(tie => tie.stage === stage).map(tie => drawTie(tie, status.browser_client)))));
  const table = cup.format === 'knockout' && stages.length ? null :
    ranking(['Pilot', 'Won', 'Lost'],
      cup.entrants.map(pilot => [pilotName(pilot.name), String(pilot.won), String(pilot.lost)]));
  const headline = cup.champion ? html('b', {}, pilotName(cup.champion), ' is the champion!') :
    `Best of ${cup.best_of}.${cup.state === 'sign-up' ? ' Join the game to sign up.' : ''}`;
  return html('div', {}, html('p', {}, headline), table || '', html('div', { class: 'bracket' }, ...stages));
}

/** @param {Documents} documents */
function drawRecords({ records }) {
  return ranking(['Crew', 'Ships', 'Waves'], records.records.map(record =>
    [pilotName(record.crew), dim(String(record.ships)), String(record.waves)]));
}

/** @type {Section[]} */
export const SECTIONS = [
  { title: 'Who is flying', needs: ['status'], draw: drawPilots },
  { title: 'The cup', needs: ['cup'], only: 'match', wide: true, draw: drawCup },
  { title: 'Help wanted', needs: ['events'], only: 'universe', draw: drawEvents },
  { title: 'The galaxy', needs: ['status', 'events'], only: 'universe', wide: true,
    draw: documents => drawMap(documents.status.pilots, openEvents(documents)) },
  { title: 'News', needs: ['news'], only: 'universe', wide: true, draw: drawNews },
  { title: 'Deadliest', needs: ['leaderboard'], only: 'universe', draw: drawRanks },
  { title: 'Richest', needs: ['leaderboard'], only: 'universe', draw: drawWealth },
  { title: 'Leaderboard', needs: ['leaderboard'], only: 'match', draw: drawRatings },
  { title: 'Invasion records', needs: ['records'], only: 'match', draw: drawRecords },
  { title: 'Results', needs: ['results'], only: 'match', draw: drawResults },
  { title: 'Recordings', needs: ['recordings'], only: 'match', draw: drawRecordings },
];
