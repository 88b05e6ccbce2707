// A formula's graph: a row for each level, a column for each multiplier, and a line for each value that is
// used.
import {commandBox, element, fillSelect, note} from './dom.js';
import {call} from './server.js';
import {Task} from './task.js';

const task = new Task(document.querySelector('#formulas-view'));
const controls = document.querySelector('#formula-form').elements;
const svg = tag => document.createElementNS('http://www.w3.org/2000/svg', tag);

function drawEdges(graph, edges) {
  const origin = graph.getBoundingClientRect();
  for (const {from, to, path} of edges) {
    const [a, b] = [from, to].map(node => node.getBoundingClientRect());
    const [x1, x2] = [a, b].map(box => box.left + box.width / 2 - origin.left);
    const [y1, y2] = [a.bottom - origin.top, b.top - origin.top];
    path.setAttribute('d', `M${x1} ${y1}C${x1} ${(y1 + y2) / 2} ${x2} ${(y1 + y2) / 2} ${x2} ${y2}`);
  }
}

/** Picks out what a node uses and what uses it. Null picks out nothing. */
function trace(graph, edges, node) {
  graph.classList.toggle('tracing', node !== null);
  for (const marked of graph.querySelectorAll('.near')) marked.classList.remove('near');
  for (const {from, to, path} of edges) {
    if (from === node || to === node) [from, to, path].forEach(part => part.classList.add('near'));
  }
}

let resizing = null;

function graphOf({inputs, levels, outputs}, multipliers) {
  const lines = svg('svg');
  lines.ariaHidden = true;
  const graph = element('div', {className: 'graph'}, lines);
  const nodes = new Map();
  const edges = [];
  const node = ({name, expression, uses = []}, className) => {
    const made = element(
        'div', {className, tabIndex: 0}, element('b', {}, name),
        expression && ` = ${expression.replaceAll('*', '·').replaceAll('^2', '²')}`);
    made.onfocus = made.onmouseenter = () => trace(graph, edges, made);
    made.onblur = made.onmouseleave = () => trace(graph, edges, null);
    for (const used of uses)
      edges.push({from: nodes.get(used), to: made, path: lines.appendChild(svg('path'))});
    nodes.set(name, made);
    return made;
  };
  const addRow = (title, cells) => graph.append(element(
      'div', {className: 'level'}, element('b', {}, title),
      cells.map(cell => element('div', {className: 'slot'}, cell))));

  addRow('Inputs', inputs.map(name => node({name}, 'node end')));
  levels.forEach((steps, i) => {
    const slot = (_, k) => steps[k] ? node(steps[k], 'node') : element('div', {className: 'idle'}, 'idle');
    addRow(`Level ${i + 1}`, Array.from({length: multipliers}, slot));
  });
  addRow('Result', outputs.map(step => node(step, 'node end')));
  resizing?.disconnect();
  resizing = new ResizeObserver(() => drawEdges(graph, edges));
  resizing.observe(graph);
  return element('div', {className: 'scroll card', role: 'group', ariaLabel: 'The graph, by level'}, graph);
}

function update() {
  const asked = {
    form: controls.form.value,
    coordinates: controls.coordinates.value,
    op: controls.op.value,
    multipliers: Number(controls.multipliers.value),
    count_constants: controls.count_constants.checked,
  };
  task.run('Finding the shortest schedule…', async signal => {
    const formula = await call('formula', asked, {signal}).catch(error => {
      if (!signal.aborted) task.result.replaceChildren();
      throw error;
    });
    const figure = (value, label) => element('div', {}, element('b', {}, value), label);
    task.result.replaceChildren(
        element(
            'div', {className: 'figures'}, figure(formula.cost, 'cost'),
            figure(formula.levels.length, 'levels'),
            figure(`${formula.idle} of ${formula.slots}`, 'slots idle')),
        graphOf(formula, asked.multipliers),
        note(
            'The cost counts inversions (I), products (M), squares (S) and products by a constant of the curve (D). ' +
            'Sums are free. a and b are the curve\'s coefficients, and c is derived from them. Point at a box, or ' +
            'tab to it, to follow its lines.' +
            (asked.coordinates === 'affine' ? ' In affine coordinates Z is always 1.' : '')),
        commandBox(
            [`parcurve formula --form ${asked.form} --coordinates ${asked.coordinates} --op ${asked.op} ` +
             `--multipliers ${asked.multipliers}${asked.count_constants ? ' --count-constants' : ''}`]));
  });
}

export function startFormulas(choices) {
  fillSelect(controls.form, choices.forms, 'weierstrass');
  fillSelect(controls.coordinates, choices.coordinates, 'homogeneous');
  fillSelect(controls.op, choices.ops, 'double');
  fillSelect(controls.multipliers, [1, 2, 3, 4, 5, 6, 7, 8, 9], 4);
  document.querySelector('#formula-form').onchange = update;
  document.querySelector('#formula-form').onsubmit = event => event.preventDefault();
  update();
}
