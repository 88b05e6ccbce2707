// The five steps. Each keeps its outcome in `story`, and opens the next.
import {inPageNames} from './curve-names.js';
import {element, quietButton} from './dom.js';
import {chosenMethod, offerMethods} from './encryption-method.js';
import * as show from './encryption-results.js';
import {releaseUnused} from './media.js';
import {hasOwnMessage, offerMessage, readMessage} from './message.js';
import {call, Refusal} from './server.js';
import {Task} from './task.js';

const [curveSelect, changeSelect] = ['key-curve', 'tamper-change'].map(id => document.getElementById(id));
const story = {};
/** Going to another curve, as Back may, must not lose the keys on this one. */
const keysByCurve = new Map();

async function makeKeys(signal) {
  const curve = curveSelect.value;
  story.keys = {curve, ...await call('keys', {curve}, {signal})};
  keysByCurve.set(curve, story.keys);
  return show.keys(story.keys);
}

async function encrypt(signal) {
  const message = await readMessage();
  const method = chosenMethod();
  const seal = scheme =>
      call('encrypt', {key: story.keys.public, scheme, ...method}, {bytes: message.bytes, signal});
  const hpke = await seal('hpke');
  let elgamal;
  try {
    elgamal = await seal('elgamal');
  } catch (error) {
    // Some curves have HPKE alone.
    if (!(error instanceof Refusal && error.message.includes('wrong kind of key'))) throw error;
    Object.assign(story, {message, method, files: {hpke}});
    return show.ciphertexts(story, null, error.message);
  }
  const blocks = await call('pairs', {key: story.keys.private}, {bytes: elgamal.bytes, signal});
  Object.assign(story, {message, method, files: {elgamal, hpke}});
  return show.ciphertexts(story, blocks);
}

/** Runs `work` on each scheme's entry in turn, and gives the outcomes by scheme. */
async function eachScheme(entries, work) {
  const outcomes = {};
  for (const [scheme, entry] of Object.entries(entries)) outcomes[scheme] = await work(entry.bytes, scheme);
  return outcomes;
}

async function send(signal) {
  story.arrived =
      await eachScheme(story.files, bytes => call('send', {curve: story.keys.curve}, {bytes, signal}));
  return show.passage(story);
}

const open = (files, method, signal) => eachScheme(
    files, (bytes, scheme) => call('decrypt', {key: story.keys.private, scheme, ...method}, {bytes, signal}));

async function decrypt(signal) {
  return show.plaintexts(story, await open(story.arrived, story.method, signal));
}

async function tamper(signal) {
  const change = changeSelect.value;
  const changed = await eachScheme(
      story.arrived,
      (bytes, scheme) => call('tamper', {key: story.keys.public, scheme, change}, {bytes, signal}));
  return show.tampering(story, change, changed, await open(changed, {}, signal));
}

const steps = [
  ['keys', makeKeys, 'Making keys…', 'Bob has his keys.'],
  [
    'encrypt', encrypt, 'Encrypting… ElGamal takes a second or more for each megabyte.',
    'The message is encrypted.'
  ],
  ['send', send, 'Sending…', 'The server has confirmed that everything arrived.'],
  ['decrypt', decrypt, 'Decrypting…', 'Bob has decrypted it.'],
  ['tamper', tamper, 'Tampering, and then decrypting…', 'Bob has tried to decrypt the changed files.'],
].map(([name, work, doing,
        done]) => ({work, doing, done, task: new Task(document.querySelector(`#${name}-step .step`))}));

/** Whatever followed from a step's input no longer holds once that changes. */
function undoFrom(first) {
  for (const {task} of steps.slice(first)) task.clear();
  steps.forEach(({task}, i) => task.root.hidden = i > 0 && !steps[i - 1].task.result.hasChildNodes());
  releaseUnused();
}

/** The status line is replaced when the step ends, and takes these with it. */
function offerCancel(task) {
  const cancel = quietButton('Cancel', () => {
    task.cancel();
    task.say('Cancelled.');
    task.refocus();
  });
  task.status.append(
      element('span', {className: 'waiting'}, element('progress', {ariaLabel: 'Working'}), cancel));
}

let followed = {};

/** Undoes the steps whose choices have changed, by hand or through the address. */
function followChoices() {
  const before = followed;
  followed = {curve: curveSelect.value, method: JSON.stringify(chosenMethod()), change: changeSelect.value};
  if (followed.curve !== before.curve) {
    undoFrom(0);
    story.keys = keysByCurve.get(followed.curve);
    if (story.keys) steps[0].task.result.replaceChildren(...show.keys(story.keys));
  }
  if (followed.curve !== before.curve || followed.method !== before.method) undoFrom(1);
  if (followed.change !== before.change) undoFrom(4);
}

function offerCurves({curves, forms}) {
  const option = name => new Option(name, name, name === 'P-256', name === 'P-256');
  const byForm = Map.groupBy(curves.filter(curve => curve.for_keys), curve => forms[curve.form]);
  curveSelect.replaceChildren(...[...byForm].map(
      ([label, group]) => element('optgroup', {label}, group.map(curve => option(inPageNames(curve.name))))));
}

export function startEncryption(choices) {
  offerCurves(choices);
  steps.forEach(({task, work, doing, done}, i) => {
    task.root.querySelector('form').onsubmit = event => {
      event.preventDefault();
      if (task.busy) return;
      task.run(doing, async signal => {
        offerCancel(task);
        // What is on the page stays until its replacement is here.
        const result = await work(signal);
        task.result.replaceChildren(...result);
        undoFrom(i + 1);
        return done;
      });
    };
  });
  offerMethods(choices);
  offerMessage(choices, () => undoFrom(1));
  document.getElementById('encryption-view').onchange = followChoices;
  addEventListener('beforeunload', event => {
    if (keysByCurve.size > 0 || hasOwnMessage()) event.preventDefault();
  });
  return followChoices;
}
