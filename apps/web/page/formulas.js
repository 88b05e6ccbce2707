// A formula's graph, which the library draws.
import {commandBox, element, fillSelect, note} from './dom.js';
import {picture} from './picture.js';
import {call} from './server.js';
import {Task} from './task.js';

const task = new Task(document.querySelector('#formulas-view'));
const form = document.querySelector('#formula-form');
const controls = form.elements;

/** Pointing at a box picks out what it uses and what uses it. */
function offerTracing(figure) {
  const nodes = [...figure.querySelectorAll('.node')];
  const edges = [...figure.querySelectorAll('.edge')];
  const trace = name => {
    const near = edges.filter(({dataset}) => dataset.from === name || dataset.to === name);
    const names = new Set([name, ...near.flatMap(({dataset}) => [dataset.from, dataset.to])]);
    figure.classList.toggle('tracing', name !== null);
    for (const edge of edges) edge.classList.toggle('near', near.includes(edge));
    for (const node of nodes) node.classList.toggle('near', names.has(node.dataset.name));
  };
  for (const node of nodes) {
    node.tabIndex = 0;
    node.onfocus = node.onmouseenter = () => trace(node.dataset.name);
    node.onblur = node.onmouseleave = () => trace(null);
  }
  return figure;
}

function update() {
  const asked = {
    form: controls.form.value,
    coordinates: controls.coordinates.value,
    op: controls.op.value,
    multipliers: Number(controls.multipliers.value),
    count_constants: controls.count_constants.checked,
  };
  const name = [
    asked.form, asked.coordinates, asked.op, asked.multipliers, asked.count_constants && 'constants'
  ].filter(Boolean).join('-');
  task.run('Finding the shortest schedule…', async signal => {
    const formula = await call('formula', asked, {signal}).catch(error => {
      if (!signal.aborted) task.result.replaceChildren();
      throw error;
    });
    const figure = (value, label) => element('div', {}, element('b', {}, value), label);
    const command =
        `parcurve formula --form ${asked.form} --coordinates ${asked.coordinates} --op ${asked.op} ` +
        `--multipliers ${asked.multipliers}${asked.count_constants ? ' --count-constants' : ''}`;
    task.result.replaceChildren(
        element(
            'div', {className: 'figures'}, figure(formula.cost, 'cost'), figure(formula.levels, 'levels'),
            figure(`${formula.idle} of ${formula.slots}`, 'slots idle')),
        offerTracing(picture(formula.svg, name)),
        note(
            'A line has the colour of the box that it leaves, and branches to each use of that value. Point at a ' +
            'box, or tab to it, to pick out its lines. ' +
            'The cost counts inversions (I), products (M), squares (S) and products by a constant of the curve (D). ' +
            'Sums are free. a and b are the curve\'s coefficients, and c is derived from them.' +
            (asked.coordinates === 'affine' ? ' In affine coordinates Z is always 1.' : '')),
        commandBox([command, `${command} --format svg -o ${name}.svg`]));
  });
}

export function startFormulas(choices) {
  fillSelect(controls.form, Object.entries(choices.forms), 'weierstrass');
  fillSelect(controls.coordinates, choices.coordinates, 'homogeneous');
  fillSelect(controls.op, choices.ops, 'double');
  fillSelect(controls.multipliers, [1, 2, 3, 4, 5, 6, 7, 8, 9], 4);
  form.onchange = update;
  form.onsubmit = event => event.preventDefault();
  return update;
}
