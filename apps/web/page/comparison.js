// Times every combination of the ticked parts, in rounds, so that drift shows as a range and not as a winner.
import {chart, findings} from './chart.js';
import {commandBox, counted, curveLabel, element, sentence} from './dom.js';
import {call, Refusal} from './server.js';
import {Task} from './task.js';

const ROUNDS = 5;
const MAX_COMBINATIONS = 100;
const KINDS = {
  curve: ['Curves', ''],
  algorithm: [
    'Algorithms',
    'How the scalar\'s digits become doublings and additions. “tuned” is the fast path for batches. ' +
        'To compare other parts fairly, they all get “window” if you tick no algorithm.'
  ],
  coordinates: ['Coordinates', 'How a point is stored, which decides the formulas.'],
  field: [
    'Fields',
    'The arithmetic on numbers. The first four are for prime curves, and the others for binary ones.'
  ],
  executor: ['Executors', 'How the products inside one formula run. “tasks” spreads them over the threads.'],
  strategy: ['Strategies', 'How threads share the requests. Give them two threads or more.'],
};
const PARTS = Object.keys(KINDS).slice(1);

const view = document.querySelector('#comparison-view');
const task = new Task(view);
const [form, progress, cancel, run] =
    ['form', 'progress', '#cancel', '#run'].map(what => view.querySelector(what));
const ticked = kind => new FormData(form).getAll(kind);

function picker(kind, names, chosen) {
  const [title, meaning] = KINDS[kind];
  const tick = name => element(
      'label', {className: 'tick'},
      element('input', {type: 'checkbox', name: kind, value: name, checked: chosen.includes(name)}), name);
  const current = element('span', {className: 'note'});
  const showCurrent = list => current.textContent =
      list.join(', ') || (kind === 'curve' ? 'none' : 'the best that fits');
  showCurrent(chosen);
  return element(
      'details', {open: kind === 'algorithm', onchange: () => showCurrent(ticked(kind))},
      element('summary', {}, element('b', {}, title), ' ', current),
      meaning && element('p', {className: 'note'}, meaning),
      element('fieldset', {ariaLabel: title}, names.map(tick)));
}

function wholeNumber(name) {
  const input = form.elements[name];
  if (input.value === '' || !input.validity.valid) {
    input.focus();
    throw new Error(`${name} must be a whole number from 1 to ${input.max}`);
  }
  return input.valueAsNumber;
}

function combinations() {
  if (ticked('curve').length === 0) throw new Error('tick at least one curve');
  const kinds = Object.keys(KINDS).filter(kind => ticked(kind).length > 0);
  const total = kinds.reduce((product, kind) => product * ticked(kind).length, 1);
  if (total > MAX_COMBINATIONS)
    throw new Error(
        `that makes ${counted(total, 'combination')}, and the limit is ${MAX_COMBINATIONS}; tick fewer`);
  let all = [{requests: wholeNumber('requests'), threads: wholeNumber('threads')}];
  for (const kind of kinds) all = all.flatMap(asked => ticked(kind).map(name => ({...asked, [kind]: name})));
  return all.map(asked => {
    // Left to itself, parcurve would run the tuned path for some parts and not for others.
    if (!asked.algorithm && kinds.length > 1)
      asked.algorithm = asked.strategy === 'pipeline' ? 'right-to-left' : 'window';
    const parts = PARTS.map(part => asked[part]).filter(Boolean).join(', ') || 'tuned';
    return {asked, times: [], parts, label: `${asked.curve}: ${parts}`};
  });
}

async function time(row, signal) {
  row.last = await call('time', row.asked, {signal});
  row.times.push(row.last.microseconds);
}

function commands(rows) {
  let made = '';
  return rows.flatMap(({asked, last}) => {
    const size = last.scalar_size;
    const input =
        `openssl rand -hex ${size * last.requests} | fold -w ${2 * size} | sed 's/$/ G/' >requests.txt`;
    const options = PARTS.filter(part => asked[part]).map(part => ` --${part} ${asked[part]}`).join('');
    const lines = input === made ? [] : [input];
    made = input;
    return [
      ...lines,
      `time parcurve mul --curve ${asked.curve}${options} --threads ${asked.threads}${
          last.constant_time ? '' : ' --public-scalars'} --explain -i requests.txt -o products.txt`
    ];
  });
}

/** While a run goes on, nothing that takes the focus is drawn, since each timing draws everything again. */
function draw(rows, finished) {
  const timed = rows.filter(row => row.times.length > 0);
  const refusal = row => element(
      'p', {className: 'refusal'}, element('b', {}, `${row.label} cannot run. `), sentence(row.refused));
  const ran = row => element(
      'p', {}, element('b', {}, row.label), element('br'),
      element('code', {}, row.last.explanation.trim().replaceAll('\n', '; ')));
  const parts = timed.length === 0 ? [] : [chart(timed), ...(finished ? findings(timed, ROUNDS) : [])];
  parts.push(...rows.filter(row => row.refused).map(refusal));
  if (finished && timed.length > 0) {
    parts.push(
        element('details', {}, element('summary', {}, 'The parts that ran'), timed.map(ran)),
        commandBox(commands(timed)));
  }
  task.result.replaceChildren(...parts);
}

function showRunning(running) {
  if (document.activeElement === cancel) run.focus();
  progress.hidden = cancel.hidden = !running;
}

async function compare(signal) {
  const rows = combinations();
  const end = () => {
    showRunning(false);
    draw(rows, true);
  };
  signal.onabort = end;
  Object.assign(progress, {max: ROUNDS * rows.length, value: 0});
  showRunning(true);
  draw(rows, false);
  try {
    for (let round = 1; round <= ROUNDS; ++round) {
      task.say(`Round ${round} of ${ROUNDS}…`);
      for (const row of rows) {
        try {
          if (!row.refused) await time(row, signal);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          row.refused = error.message;
        }
        ++progress.value;
        draw(rows, false);
      }
    }
  } finally {
    if (!signal.aborted) end();
  }
  return `Done: ${rows.filter(row => !row.refused).length} of ${counted(rows.length, 'combination')} ran.`;
}

export function startComparison(choices) {
  const names = {...choices, curve: choices.curves.map(curveLabel)};
  const chosen = {curve: ['P-256'], algorithm: ['tuned', 'window', 'ladder', 'naf']};
  view.querySelector('#comparison-parts')
      .append(...Object.keys(KINDS).map(kind => picker(kind, names[kind], chosen[kind] ?? [])));
  form.elements.threads.max = choices.max_threads;
  form.onsubmit = event => {
    event.preventDefault();
    if (!task.busy) task.run('', compare);
  };
  cancel.onclick = () => {
    task.cancel();
    task.say('Cancelled.');
  };
}
