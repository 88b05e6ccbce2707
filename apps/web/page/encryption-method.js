// The lesson's choice of algorithm, coordinates and threads.
import {counted} from './dom.js';

/** The tripling-oriented cryptosystem was designed for this many products at a time. */
const FORMULA_THREADS = 4;

const {algorithm, coordinates, threads} = document.getElementById('encrypt-form').elements;
let threadings;

export function offerMethods(choices) {
  const all = choices.max_threads;
  const inside = Math.min(FORMULA_THREADS, all);
  threadings = {
    blocks: [`Parallel: ${counted(all, 'thread')}, each with its own blocks`, {threads: all}],
    formulas:
        [`Parallel: ${counted(inside, 'thread')} inside each formula`, {executor: 'tasks', threads: inside}],
    serial: ['Serial: one thread', {threads: 1}],
  };
  const parts = names => [new Option('The best that fits', ''), ...names.map(name => new Option(name))];
  algorithm.replaceChildren(...parts(choices.algorithm));
  coordinates.replaceChildren(...parts(choices.coordinates));
  threads.replaceChildren(...Object.entries(threadings).map(([name, [label]]) => new Option(label, name)));
}

/** The fields of a call, which have the names of the command's options. Those left to parcurve are absent. */
export function chosenMethod() {
  const fields = {
    algorithm: algorithm.value,
    coordinates: coordinates.value,
    ...threadings[threads.value][1]
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
}
