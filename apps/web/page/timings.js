// What the rows of a comparison come to. A row has `asked`, the fields of its call; `rounds`, the replies so
// far; and `refused`, the cause if it cannot run.
import {counted, element, paragraph, rounded} from './dom.js';

export const ROUNDS = 5;
/** Each is also an option of `parcurve time`. */
export const PARTS = ['algorithm', 'window', 'coordinates', 'field', 'executor', 'strategy'];

export const isTimed = row => row.rounds.length > 0 && !row.refused;
export const isComplete = rows => rows.every(row => row.refused || row.rounds.length === ROUNDS);
export const isConstantTime = row => row.rounds[0].constant_time;
export const requestsOf = row => row.rounds.at(-1).requests;

function partsOf({asked}) {
  const name = part => part === 'window' ? `width ${asked.window}` : asked[part];
  return PARTS.filter(part => asked[part]).map(name).join(', ') || 'tuned';
}

export const labelOf = row => `${row.asked.curve}: ${partsOf(row)}`;

export function spread({rounds}) {
  const sorted = rounds.map(round => round.microseconds).sort((a, b) => a - b);
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  return {median, low: sorted[0], high: sorted.at(-1)};
}

/** How far a run got that was cut short. */
export function extent(rows) {
  const groups = Map.groupBy(rows.filter(row => !row.refused), row => row.rounds.length);
  const times = rounds => ['Not timed', 'Timed once'][rounds] ?? `Timed ${rounds} times`;
  return [...groups].map(([rounds, group]) => `${times(rounds)}: ${group.map(labelOf).join('; ')}.`);
}

/** Of rows from the fastest to the slowest. */
function verdict([best, ...others]) {
  const tied = [best, ...others.filter(row => row.low <= best.high)].map(row => row.name);
  if (tied.length > 1) return `no winner, since the ranges of ${tied.join(' and ')} overlap.`;
  return `${best.name} is the fastest, at ${rounded(others[0].median / best.median)} times the speed of ${
      others[0].name}.`;
}

function priceOfConstantTime(constant, variable) {
  const kinds = [{...constant, kind: 'constant'}, {...variable, kind: 'variable'}];
  const [fast, slow] = kinds.sort((a, b) => a.median - b.median);
  const ratio = rounded(slow.median / fast.median);
  const overlap = slow.low <= fast.high ? ' Their ranges overlap, so neither is ahead.' : '';
  return `${fast.name} in ${fast.kind} time runs at ${ratio} times the speed ` +
      `of ${slow.name} in ${slow.kind} time.${overlap}`;
}

/** For each curve, the fastest of each kind of timing, and the ratio of those two. */
export function findings(rows) {
  const finding = (subject, words) => paragraph(element('b', {}, `${subject}: `), words);
  return [...Map.groupBy(rows, row => row.asked.curve)].flatMap(([curve, group]) => {
    const [constant, variable] = [true, false].map(
        kind => group.filter(row => isConstantTime(row) === kind)
                    .map(row => ({name: `“${partsOf(row)}”`, ...spread(row)}))
                    .sort((a, b) => a.median - b.median));
    return [
      constant.length > 1 && finding(`${curve} in constant time`, verdict(constant)),
      variable.length > 1 && finding(`${curve} in variable time`, verdict(variable)),
      constant.length > 0 && variable.length > 0 &&
          finding(`${curve}, the fastest of each kind`, priceOfConstantTime(constant[0], variable[0])),
    ].filter(Boolean);
  });
}

/** Each prints its row's figure, measured in the same way and on as many requests. */
export function commandFor(row) {
  const {asked} = row;
  const parts = PARTS.filter(part => asked[part]).map(part => ` --${part} ${asked[part]}`).join('');
  return `parcurve time --curve ${asked.curve}${parts}${isConstantTime(row) ? '' : ' --public-scalars'} ` +
      `--requests ${requestsOf(row)} --threads ${asked.threads}`;
}

/** No cell holds a user's text, or needs quotes. A row that was not timed has no figures. */
export function csvOf(rows) {
  const rounds = Array.from({length: ROUNDS}, (_, i) => i);
  const head = [
    'curve', ...PARTS, 'threads', 'status', 'timing', 'requests', 'median_us', 'low_us', 'high_us',
    ...rounds.map(i => `round_${i + 1}_us`)
  ];
  const cells = row => {
    const choices = ['curve', ...PARTS, 'threads'].map(name => row.asked[name]);
    if (!isTimed(row)) return [...choices, row.refused ? 'cannot run' : 'not timed'];
    const {median, low, high} = spread(row);
    const times = row.rounds.map(round => round.microseconds);
    return [
      ...choices, counted(times.length, 'round'), isConstantTime(row) ? 'constant-time' : 'variable-time',
      requestsOf(row), median, low, high, ...times
    ];
  };
  return [head, ...rows.map(cells)]
      .map(line => head.map((_, i) => line[i] ?? '').join(',') + '\r\n')
      .join('');
}
