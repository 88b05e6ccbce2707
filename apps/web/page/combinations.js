// The comparison's form, and the rows that its ticks make.
import {inPageNames} from './curve-names.js';
import {counted, element} from './dom.js';

const MAX_COMBINATIONS = 100;
const KINDS = {
  curve: ['Curves', ''],
  algorithm: [
    'Algorithms',
    'How the scalar\'s digits become doublings and additions. “tuned” is the fast path for batches. ' +
        'To compare other parts fairly, they all get “window” if you tick no algorithm; ' +
        '“pipeline” gets “right-to-left”.'
  ],
  window: [
    'Window widths', 'The bits that “window” and “wnaf” take at a time. Other algorithms run once, with none.'
  ],
  coordinates: ['Coordinates', 'How a point is stored, which decides the formulas.'],
  field: [
    'Fields',
    'The arithmetic on numbers. The first four are for prime curves, and the others for binary ones.'
  ],
  executor: ['Executors', 'How the products inside one formula run. “tasks” spreads them over the threads.'],
  strategy: ['Strategies', 'How threads share the requests. Give them two threads or more.'],
};
const DEFAULTS = {
  curve: ['P-256'],
  algorithm: ['tuned', 'window', 'ladder', 'naf']
};

const form = document.querySelector('#comparison-form');
const ticked = kind => new FormData(form).getAll(kind);
let windowed;

function picker(kind, names) {
  const [title, meaning] = KINDS[kind];
  const tick = name => element(
      'label', {className: 'tick'},
      element(
          'input',
          {type: 'checkbox', name: kind, value: name, defaultChecked: DEFAULTS[kind]?.includes(name)}),
      name);
  return element(
      'details', {open: kind === 'algorithm'},
      element(
          'summary', {}, element('b', {}, title), ' ',
          element('span', {className: 'note', id: `ticked-${kind}`})),
      meaning && element('p', {className: 'note'}, meaning),
      element('fieldset', {ariaLabel: title}, names.map(tick)));
}

/** Beside each kind's title, so that it shows while the kind is folded. */
export function showTicked() {
  for (const kind of Object.keys(KINDS))
    form.querySelector(`#ticked-${kind}`).textContent =
        ticked(kind).join(', ') || ({curve: 'none', window: 'the default'}[kind] ?? 'the best that fits');
}

export function offerParts(choices) {
  const names = {...choices, curve: choices.curves.map(curve => inPageNames(curve.name))};
  form.querySelector('#comparison-parts')
      .append(...Object.keys(KINDS).map(kind => picker(kind, names[kind])));
  form.elements.threads.max = choices.max_threads;
  windowed = choices.windowed;
}

function wholeNumber(name) {
  const input = form.elements[name];
  if (input.value === '' || !input.validity.valid) {
    input.focus();
    throw new Error(`${name} must be a whole number from 1 to ${input.max}`);
  }
  return input.valueAsNumber;
}

/** The rows of timings.js. One whose algorithm the page chose has `suggested`. */
export function combinations() {
  if (ticked('curve').length === 0) throw new Error('tick at least one curve');
  const kinds = Object.keys(KINDS).filter(kind => ticked(kind).length > 0);
  const takesWidth = ({algorithm}) => !algorithm || windowed.includes(algorithm);
  if (kinds.includes('window') && kinds.includes('algorithm') &&
      !ticked('algorithm').some(name => windowed.includes(name)))
    throw new Error(`a window's width needs the algorithm ${windowed.join(' or ')}; tick one, or no width`);
  let all = [{requests: wholeNumber('requests'), threads: wholeNumber('threads')}];
  for (const kind of kinds) {
    const values = kind === 'window' ? ticked(kind).map(Number) : ticked(kind);
    all = all.flatMap(
        asked => kind === 'window' && !takesWidth(asked) ? [asked] :
                                                           values.map(value => ({...asked, [kind]: value})));
    if (all.length > MAX_COMBINATIONS)
      throw new Error(`that makes at least ${counted(all.length, 'combination')}, and the limit is ${
          MAX_COMBINATIONS}; tick fewer`);
  }
  return all.map(asked => {
    // Left to itself, parcurve would run the tuned path for some parts and not for others.
    const suggested = !asked.algorithm && kinds.length > 1;
    if (suggested) asked.algorithm = asked.strategy === 'pipeline' ? 'right-to-left' : 'window';
    return {asked, rounds: [], suggested};
  });
}
