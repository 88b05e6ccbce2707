// Times every combination of the ticked parts, in rounds, so that drift shows as a range and not as a winner.
import {queryOf} from './address.js';
import {chart} from './chart.js';
import {combinations, offerParts, showTicked} from './combinations.js';
import {commandBox, counted, element, note, sentence} from './dom.js';
import {draft, picture} from './picture.js';
import {call, Refusal} from './server.js';
import {keep, kept} from './tab-storage.js';
import {Task} from './task.js';
import {commandFor, csvOf, extent, findings, isComplete, isTimed, labelOf, requestsOf, ROUNDS} from './timings.js';

const view = document.querySelector('#comparison-view');
const task = new Task(view);
const [form, progress, cancel, run] =
    ['form', 'progress', '#cancel', '#run'].map(what => view.querySelector(what));

const origin = view.querySelector('#chart-origin');
/** Past this, a chart that was shrunk to one printed sheet could not be read. */
const ROWS_ON_A_SHEET = 35;

/**
 * The run that is on the page: its `rows`, the `query` of its choices, and whether it is an `earlier` one.
 */
let shown = null;

/**
 * Each run is kept under its choices, for a reload and for Back. A part of one never replaces a whole one.
 */
function keepRun({query, rows}) {
  const before = kept(`timings ${query}`);
  if (!rows.some(isTimed) || (before && isComplete(before) && !isComplete(rows))) return;
  keep(`timings ${query}`, rows);
  keep('latest timings', query);
}

function showOrigin() {
  const isOther = shown && shown.query !== queryOf(view);
  origin.textContent = isOther ? 'These timings are for other choices than those above.' :
      shown?.earlier           ? 'These timings are from an earlier run in this tab.' :
                                 '';
}

async function time(row, signal) {
  const later = row.rounds.length > 0 && {again: true, requests: requestsOf(row)};
  try {
    const {bytes, ...timing} = await call('time', {...row.asked, ...later}, {signal});
    row.rounds.push(timing);
    row.suggested = false;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!row.suggested) {
      row.refused = error.message;
      return;
    }
    // Some curves have only the tuned path. If that cannot run either, the cause is in the user's own
    // choices.
    row.suggested = false;
    delete row.asked.algorithm;
    await time(row, signal);
    if (!row.refused) row.asked.algorithm = row.rounds[0].algorithm;
  }
}

/** While a run goes on, nothing that takes the focus is drawn, since each timing draws everything again. */
function draw(timings, ended) {
  shown = timings;
  showOrigin();
  const {rows} = timings;
  const timed = rows.filter(isTimed);
  const refusals = rows.filter(row => row.refused)
                       .map(
                           row => element(
                               'p', {className: 'refusal'}, element('b', {}, `${labelOf(row)} cannot run. `),
                               sentence(row.refused)));
  if (timed.length === 0 || !ended) {
    task.result.replaceChildren(...(timed.length > 0 ? [draft(chart(rows, false))] : []), ...refusals);
    return;
  }
  task.result.classList.toggle('long', timed.length > ROWS_ON_A_SHEET);
  const ran = row => element(
      'p', {}, element('b', {}, labelOf(row)), element('br'),
      element('code', {}, row.rounds[0].explanation.trim().replaceAll('\n', '; ')));
  task.result.replaceChildren(
      picture(chart(rows, true), 'comparison', csvOf(rows)),
      ...(isComplete(rows) ? findings(timed) : [note(`A verdict needs all ${ROUNDS} rounds.`)]), ...refusals,
      element('details', {}, element('summary', {}, 'The parts that ran'), timed.map(ran)),
      commandBox(timed.map(commandFor)));
}

function showRunning(running) {
  if (document.activeElement === cancel) run.focus();
  progress.hidden = cancel.hidden = !running;
}

async function compare(signal) {
  const rows = combinations();
  const current = {query: queryOf(view), rows};
  // What is on the page stays until its replacement has begun.
  if (shown) shown.earlier = true;
  showOrigin();
  const end = () => {
    showRunning(false);
    if (shown === current) draw(current, true);
  };
  cancel.onclick = () => {
    task.cancel();
    end();
    task.say(['Cancelled.', ...extent(rows)].join(' '));
  };
  Object.assign(progress, {max: ROUNDS * rows.length, value: 0});
  showRunning(true);
  try {
    for (let round = 1; round <= ROUNDS; ++round) {
      task.say(`Round ${round} of ${ROUNDS}…`);
      for (const row of rows) {
        if (!row.refused) await time(row, signal);
        ++progress.value;
        draw(current, false);
        keepRun(current);
      }
    }
  } finally {
    if (!signal.aborted) end();
  }
  return `Done: ${rows.filter(isTimed).length} of ${counted(rows.length, 'combination')} ran.`;
}

function showKept() {
  showTicked();
  showOrigin();
  if (task.busy) return;
  const query = [queryOf(view), kept('latest timings')].find(query => kept(`timings ${query}`));
  if (!query) return;
  task.say('');
  draw({query, rows: kept(`timings ${query}`), earlier: true}, true);
}

export function startComparison(choices) {
  offerParts(choices);
  form.oninput = () => {
    showTicked();
    showOrigin();
    if (task.status.classList.contains('error')) task.say('');
  };
  form.onsubmit = event => {
    event.preventDefault();
    if (!task.busy) task.run('', compare);
  };
  return showKept;
}
