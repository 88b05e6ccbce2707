// The comparison's bars, as ordinary elements, so that they wrap at any width and a screen reader gets the
// figures.
import {count, counted, element, note, paragraph, rounded} from './dom.js';

/** Past this ratio of the slowest to the fastest, a linear scale would hide the fastest. */
const MAX_LINEAR_RATIO = 100;

function spread({times}) {
  const sorted = [...times].sort((a, b) => a - b);
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  return {median, low: sorted[0], high: sorted.at(-1)};
}

/** Ticks at round numbers, and a value's place between the first and the last, from 0 to 1. */
function scale(least, most) {
  if (most / least > MAX_LINEAR_RATIO) {
    const first = Math.ceil(Math.log10(least)) - 1;
    const decades = Math.ceil(Math.log10(most)) - first;
    const step = Math.ceil(decades / 4);
    const ticks = Array.from({length: Math.floor(decades / step) + 1}, (_, i) => 10 ** (first + i * step));
    return {ticks, place: value => (Math.log10(value) - first) / decades, kind: ', on a log scale'};
  }
  const unit = 10 ** Math.floor(Math.log10(most / 4));
  const step = unit * [1, 2, 5, 10].find(factor => 4 * factor * unit >= most);
  const ticks = Array.from({length: Math.ceil(most / step) + 1}, (_, i) => i * step);
  return {ticks, place: value => value / ticks.at(-1), kind: ''};
}

function placed(node, shares) {
  for (const [property, share] of Object.entries(shares)) node.style[property] = `${100 * share}%`;
  return node;
}

export function chart(rows) {
  const times = rows.flatMap(row => row.times);
  const {ticks, place, kind} = scale(Math.min(...times), Math.max(...times));
  const bar = row => {
    const {median, low, high} = spread(row);
    const {constant_time: constant, requests} = row.last;
    const fewer = requests < row.asked.requests &&
        element('small', {}, ` (timed on ${counted(requests, 'request')}, to save time)`);
    return element(
        'div', {className: 'bar-row'}, element('span', {}, row.label, !constant && ' †', fewer),
        element(
            'div', {className: 'track'},
            placed(element('div', {className: constant ? 'bar' : 'bar variable'}), {width: place(median)}),
            placed(
                element('div', {className: 'range'}), {left: place(low), width: place(high) - place(low)})),
        element(
            'span', {}, `${rounded(median)} µs `, element('small', {}, `${rounded(low)}–${rounded(high)}`)));
  };
  const key = (className, text) => element('span', {}, element('i', {className}), text);
  const {requests, threads} = rows[0].asked;
  return element(
      'figure', {className: 'card'},
      element(
          'figcaption', {},
          element('h3', {}, `Batches of ${counted(requests, 'request')} on ${counted(threads, 'thread')}`),
          element(
              'p', {className: 'legend note'}, key('swatch', 'Constant time: safe for secret scalars'),
              key('swatch variable', '† Variable time: for public scalars only'))),
      rows.map(bar),
      element(
          'div', {className: 'axis-row'},
          element(
              'div', {className: 'axis', ariaHidden: true},
              ticks.map(tick => placed(element('span', {}, count(tick)), {left: place(tick)}))),
          paragraph(`Microseconds for each multiplication${kind}. Shorter is faster.`)),
      note('A bar is the median of the rounds, and its whisker their range.'));
}

/**
 * The fastest of each curve and kind of timing. It names none where ranges overlap, or from a run cut short.
 */
export function findings(rows, rounds) {
  if (rows.some(row => row.times.length < rounds)) return [];
  const groups = new Map();
  for (const row of rows) {
    const name = `${row.asked.curve} in ${row.last.constant_time ? 'constant' : 'variable'} time`;
    groups.set(name, [...groups.get(name) ?? [], {parts: row.parts, ...spread(row)}]);
  }
  return [...groups].filter(([, group]) => group.length > 1).map(([name, group]) => {
    const [best, next] = group.sort((a, b) => a.median - b.median);
    const tied = group.filter(row => row.low <= best.high).map(row => `“${row.parts}”`);
    return paragraph(
        element('b', {}, `${name}: `),
        tied.length > 1 ? `no winner, since the ranges of ${tied.join(' and ')} overlap.` :
                          `${tied[0]} is the fastest, at ${
                              rounded(next.median / best.median)} times the speed of “${next.parts}”.`);
  });
}
