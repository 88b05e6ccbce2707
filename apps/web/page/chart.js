// The comparison's bars, as an SVG file that explains itself without the page.
import {count, counted, rounded} from './dom.js';
import {extent, isComplete, isConstantTime, isTimed, labelOf, requestsOf, ROUNDS, spread} from './timings.js';

/** Past this ratio of the slowest to the fastest, a linear scale would hide the fastest. */
const MAX_LINEAR_RATIO = 100;

// The drawing is narrow, so that a phone can show all of it, and is enlarged where there is room.
const [WIDTH, ENLARGEMENT, MARGIN] = [560, 1.4, 20];
const [TRACK_WIDTH, BAR_HEIGHT, LINE_HEIGHT] = [266, 14, 17];
/** A line's length in the widest of the usual sans-serif fonts. */
const LINE_CHARACTERS = 72;
const [INK, SOFT_INK, CONSTANT, VARIABLE] = ['#1a1f27', '#545d6b', '#56a0dc', '#e69f00'];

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

function shape(tag, attributes, ...children) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const fillOf = constant => constant ? CONSTANT : 'url(#variable-time)';

const hatching = () => shape(
    'pattern', {
      id: 'variable-time',
      width: 6,
      height: 6,
      patternUnits: 'userSpaceOnUse',
      patternTransform: 'rotate(45)'
    },
    shape('rect', {width: 4, height: 6, fill: VARIABLE}));

/** Lays out its parts from the top down. */
class Sheet {
  y = MARGIN / 2;

  lines(text, attributes = {}, x = MARGIN) {
    const lines = text.match(new RegExp(`\\S.{0,${LINE_CHARACTERS - 1}}(?= |$)|\\S+`, 'g'));
    return lines.map(line => shape('text', {x, y: this.y += LINE_HEIGHT, ...attributes}, line));
  }

  key(constant, text) {
    const swatch = shape('rect', {x: MARGIN, y: this.y + 6, width: 24, height: 12, fill: fillOf(constant)});
    return [swatch, ...this.lines(text, {fill: SOFT_INK}, MARGIN + 32)];
  }

  /** `shortest` is the least median, or null if the rows are not to be compared. */
  bar(row, xOf, ticks, shortest) {
    const {median, low, high} = spread(row);
    const rounds = row.rounds.length;
    this.y += 4;
    const fewer = requestsOf(row) < row.asked.requests ?
        ` (timed on ${counted(requestsOf(row), 'request')}, to save time)` :
        '';
    const label = this.lines(labelOf(row) + (isConstantTime(row) ? '' : ' †') + fewer, {class: 'label'});
    const y = this.y + 5;
    this.y = y + BAR_HEIGHT;
    const strip = (width, fill) => shape('rect', {x: MARGIN, y, width, height: BAR_HEIGHT, fill});
    const remark = rounds === 1 ? 'one timing' :
                                  `${rounded(low)}–${rounded(high)}${rounds < ROUNDS ? ` in ${rounds}` : ''}`;
    const [left, right] = [low, high].map(xOf);
    return shape(
        'g', {class: 'row'}, ...label, strip(TRACK_WIDTH, '#f0f2f5'),
        shape('path', {d: ticks.map(tick => `M${xOf(tick)} ${y}v${BAR_HEIGHT}`).join(''), stroke: '#c5cad3'}),
        strip(Math.max(xOf(median) - MARGIN, 1), fillOf(isConstantTime(row))),
        rounds > 1 ?
            shape('path', {d: `M${left} ${y + 3}v8m0 -4H${right}m0 -4v8`, stroke: INK, fill: 'none'}) :
            '',
        shape(
            'text', {x: MARGIN + TRACK_WIDTH + 8, y: y + 11, 'font-size': 11}, `${rounded(median)} µs `,
            shape('tspan', {fill: SOFT_INK}, `(${remark})`),
            shortest ? ` ×${rounded(median / shortest)}` : ''));
  }

  axis(xOf, ticks) {
    const y = this.y + 8;
    this.y = y + LINE_HEIGHT + 2;
    const marks = ticks.map(tick => `M${xOf(tick)} ${y}v4`).join('');
    return [
      shape('path', {d: `M${MARGIN} ${y}h${TRACK_WIDTH}${marks}`, stroke: SOFT_INK, fill: 'none'}),
      ...ticks.map(
          tick => shape(
              'text', {x: xOf(tick), y: y + 16, 'text-anchor': 'middle', 'font-size': 11}, count(tick))),
    ];
  }
}

/** At least one row must have been timed. Once a run has `ended`, the chart names the rows that it lacks. */
export function chart(all, ended) {
  const rows = all.filter(isTimed);
  const spreads = rows.map(spread);
  const {ticks, place, kind} =
      scale(Math.min(...spreads.map(s => s.low)), Math.max(...spreads.map(s => s.high)));
  const xOf = value => Number((MARGIN + TRACK_WIDTH * place(value)).toFixed(1));
  const complete = isComplete(all);
  const shortest = complete && rows.length > 1 ? Math.min(...spreads.map(s => s.median)) : null;
  const title = `Batches of ${counted(rows[0].asked.requests, 'request')} on ${
      counted(rows[0].asked.threads, 'thread')}`;
  const notes = [
    rows.some(row => row.rounds.length > 1) ?
        `A bar is the median of ${complete ? ROUNDS : 'its'} rounds, and its whisker their range.` :
        'Each bar is one timing.',
    shortest && '× gives its time over the shortest.',
    ended && !complete && 'The run was cut short.',
    ...(ended ? extent(all.filter(row => !isTimed(row))) : []),
  ];

  const sheet = new Sheet();
  const parts = [
    ...sheet.lines(title, {'font-size': 15, 'font-weight': 'bold'}),
    ...(rows.some(isConstantTime) ? sheet.key(true, 'Constant time: safe for secret scalars') : []),
    ...(rows.every(isConstantTime) ? [] : sheet.key(false, '† Variable time: for public scalars only')),
    ...rows.map(row => sheet.bar(row, xOf, ticks, shortest)),
    ...sheet.axis(xOf, ticks),
    ...sheet.lines(`Microseconds for each multiplication${kind}. Shorter is faster.`),
    ...sheet.lines(notes.filter(Boolean).join(' '), {fill: SOFT_INK, 'font-size': 11}),
  ];
  const height = sheet.y + MARGIN;
  return new XMLSerializer().serializeToString(shape(
      'svg', {
        width: Math.round(ENLARGEMENT * WIDTH),
        height: Math.round(ENLARGEMENT * height),
        viewBox: `0 0 ${WIDTH} ${height}`,
        fill: INK,
        'font-family': 'Helvetica, Arial, sans-serif',
        'font-size': 13,
        'aria-label': title,
      },
      shape('defs', {}, hatching()), shape('rect', {width: WIDTH, height, fill: '#fff'}), ...parts));
}
