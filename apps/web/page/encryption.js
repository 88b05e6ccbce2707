// The five steps. Each keeps its outcome in `story`, and opens the next.
import {counted, curveLabel, element, fillSelect} from './dom.js';
import {chosenMethod, offerMethods} from './encryption-method.js';
import * as show from './encryption-results.js';
import {releaseUnused} from './media.js';
import {call, Refusal} from './server.js';
import {Task} from './task.js';

const [curveSelect, textInput, fileInput, removeFile, changeSelect] = [
  'key-curve', 'message-text', 'message-file', 'remove-file', 'tamper-change'
].map(id => document.getElementById(id));
const story = {};

async function makeKeys(signal) {
  const curve = curveSelect.value;
  story.keys = {curve, ...await call('keys', {curve}, {signal})};
  return show.keys(story.keys);
}

async function readMessage() {
  const [file] = fileInput.files;
  const source = file ?? new Blob([textInput.value]);
  if (source.size > story.limit)
    throw new Error(
        `the message has ${counted(source.size, 'byte')}, and the page's limit is 16 MiB. ` +
        'The command “parcurve encrypt” takes any size');
  const buffer = await source.arrayBuffer().catch(() => {
    throw new Error('the file cannot be read; if it has changed or moved, choose it again');
  });
  return {
    bytes: new Uint8Array(buffer),
    type: source.type,
    name: file?.name,
    text: file ? null : textInput.value
  };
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
  steps.slice(first).forEach(({task}, i) => {
    task.clear();
    task.root.hidden = i > 0;
  });
  releaseUnused();
}

/** The status line is replaced when the step ends, and takes these with it. */
function offerCancel(task) {
  const cancel = element('button', {type: 'button', className: 'quiet'}, 'Cancel');
  cancel.onclick = () => {
    task.cancel();
    task.say('Cancelled.');
    task.root.querySelector('form button:not([type])').focus();
  };
  task.status.append(
      element('span', {className: 'waiting'}, element('progress', {ariaLabel: 'Working'}), cancel));
}

function messageChanged() {
  textInput.disabled = fileInput.files.length > 0;
  removeFile.hidden = !textInput.disabled;
  undoFrom(1);
}

export function startEncryption(choices) {
  story.limit = choices.max_plaintext_bytes;
  fillSelect(curveSelect, choices.curves.filter(curve => curve.for_keys).map(curveLabel), 'P-256');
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
  offerMethods(choices, () => undoFrom(1));
  curveSelect.onchange = () => undoFrom(0);
  changeSelect.onchange = () => undoFrom(4);
  textInput.oninput = fileInput.onchange = messageChanged;
  removeFile.onclick = () => {
    fileInput.value = '';
    messageChanged();
    textInput.focus();
  };
  fileInput.value = '';
}
