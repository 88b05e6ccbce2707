// Alice's message: the text that was typed, or a file that was chosen or dropped.
import {counted, element, paragraph} from './dom.js';
import {isMedia, preview, releaseUnused} from './media.js';

const [view, step, textInput, fileInput, removeFile, chosen] = [
  'encryption-view', 'encrypt-step', 'message-text', 'message-file', 'remove-file', 'chosen-file'
].map(id => document.getElementById(id));
let limit;

export const hasOwnMessage = () => fileInput.files.length > 0 || textInput.value !== textInput.defaultValue;

/** Gives its `bytes` and `type`, and a file's `name` or the `text`. */
export async function readMessage() {
  const [file] = fileInput.files;
  const source = file ?? new Blob([textInput.value]);
  const subject = file ? `“${file.name}”` : 'the text';
  if (source.size > limit)
    throw new Error(
        `${subject} has ${counted(source.size, 'byte')}, and the page's limit is 16 MiB. ` +
        'The command “parcurve encrypt” takes any size.');
  const buffer = await source.arrayBuffer().catch(() => {
    throw new Error(`${
        subject} cannot be read. If it is a folder, choose a file; if it has changed or moved, choose it again.`);
  });
  return {
    bytes: new Uint8Array(buffer),
    type: source.type,
    name: file?.name,
    text: file ? null : textInput.value
  };
}

const problem = text => element('p', {className: 'refusal'}, text);

function described(message) {
  const {name, bytes, type} = message;
  if (bytes.length === 0) return [problem(`“${name}” is empty. Encrypting it sends a message of no bytes.`)];
  return [
    paragraph(`The message is “${name}”, of ${counted(bytes.length, 'byte')}.`),
    ...(isMedia(type) ? [preview(bytes, message, name)] : [])
  ];
}

async function showFile() {
  const [file] = fileInput.files;
  textInput.disabled = file !== undefined;
  removeFile.hidden = !file;
  const parts = file ? await readMessage().then(described, error => [problem(error.message)]) : [];
  if (fileInput.files[0] === file) chosen.replaceChildren(...parts);
  releaseUnused();
}

/** A browser would leave the page to open a dropped file, wherever it lands. */
function takeDrops() {
  const hasFiles = event => event.dataTransfer.types.includes('Files');
  // Chromium would offer a picture of the page as a file, and a slip of the mouse would replace the message.
  addEventListener('dragstart', event => {
    if (event.target instanceof HTMLImageElement) event.preventDefault();
  });
  addEventListener('dragover', event => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = view.hidden ? 'none' : 'copy';
    step.classList.add('dropping');
  });
  addEventListener('dragleave', () => step.classList.remove('dropping'));
  addEventListener('drop', event => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    step.classList.remove('dropping');
    const {files} = event.dataTransfer;
    if (view.hidden || files.length === 0) return;
    if (files.length > 1) {
      chosen.querySelector('.several')?.remove();
      chosen.prepend(element(
          'p', {className: 'refusal several'},
          `A message is one file, so none of these ${files.length} was taken.`));
      return;
    }
    fileInput.files = files;
    fileInput.onchange();
  });
}

export function offerMessage(choices, onChange) {
  limit = choices.max_plaintext_bytes;
  textInput.oninput = onChange;
  fileInput.onchange = () => {
    onChange();
    showFile();
  };
  removeFile.onclick = () => {
    fileInput.value = '';
    fileInput.onchange();
    textInput.focus();
  };
  takeDrops();
  // Firefox keeps the choice of a file over a reload.
  showFile();
}
