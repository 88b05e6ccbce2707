// Bytes as something to see, hear or save.
import {characters, isContinuation, textOf} from './characters.js';
import {count, counted, element, note} from './dom.js';

const SHOWN_BYTES = 2000;
// SVG is left out, since it can hold a script.
const PICTURE = /^image\/(png|jpeg|gif|webp|avif|bmp)$/;

const addresses = new Map();

/** Frees the bytes of every link, picture and sound that has left the page. */
export function releaseUnused() {
  for (const [node, address] of addresses) {
    if (node.isConnected) continue;
    URL.revokeObjectURL(address);
    addresses.delete(node);
  }
}

function withAddress(node, property, bytes, type) {
  const address = URL.createObjectURL(new Blob([bytes], {type}));
  addresses.set(node, address);
  return Object.assign(node, {[property]: address});
}

export function download(name, bytes) {
  return withAddress(
      element('a', {download: name}, `Download ${name}`), 'href', bytes, 'application/octet-stream');
}

export const sameBytes = (a, b) => a.length === b.length && a.every((byte, i) => byte === b[i]);

/** The range of the bytes that is not the original's. It takes in the whole of a code point that was cut. */
function changedRange(bytes, original) {
  const limit = Math.min(bytes.length, original.length);
  let first = 0, last = 0;
  while (first < limit && bytes[first] === original[first]) ++first;
  while (first + last < limit && bytes.at(-1 - last) === original.at(-1 - last)) ++last;
  for (let i = 0; i < 3 && first > 0 && isContinuation(original[first]); ++i) --first;
  for (let i = 0; i < 3 && last > 0 && isContinuation(original.at(-last)); ++i) --last;
  return [first, bytes.length - last];
}

/** The text, with what differs from the original marked. A long one is cut to where that begins. */
function markedText(bytes, original) {
  const same = sameBytes(bytes, original);
  const [from, to] = same ? [Infinity, Infinity] : changedRange(bytes, original);
  const start = same ? 0 : Math.max(0, from - SHOWN_BYTES / 10);
  const shown = characters(bytes, start, start + SHOWN_BYTES);
  const before = shown.filter(c => c.end <= from);
  const after = shown.filter(c => c.start >= to);
  const changed = textOf(shown.slice(before.length, shown.length - after.length));
  return element(
      'pre', {tabIndex: 0}, start > 0 && '…', textOf(before),
      !same &&
          element('mark', changed ? {} : {className: 'cut', title: 'Something is missing here'}, changed),
      textOf(after), shown.at(-1)?.end < bytes.length && '…');
}

export const isMedia = type => PICTURE.test(type) || type.startsWith('audio/');

/** `bytes` shown as whatever the message is: a picture, a sound or text. */
export function preview(bytes, message, label) {
  const isPicture = PICTURE.test(message.type);
  if (!isMedia(message.type))
    return bytes.length ? markedText(bytes, message.bytes) : note('The message is empty.');
  const node =
      isPicture ? element('img', {alt: label}) : element('audio', {controls: true, ariaLabel: label});
  node.onerror = () => node.replaceWith(
      note(`The browser cannot ${isPicture ? 'show' : 'play'} these ${counted(bytes.length, 'byte')}.`));
  return withAddress(node, 'src', bytes, isPicture ? message.type : 'application/octet-stream');
}

/** The start of a file, a grey dot for each byte. */
export function noise(bytes) {
  const width = 96;
  const shown = bytes.subarray(0, width * 24);
  const picture = new ImageData(width, Math.ceil(shown.length / width));
  shown.forEach((byte, i) => picture.data.set([byte, byte, byte, 255], 4 * i));
  const canvas =
      element('canvas', {width, height: picture.height, role: 'img', ariaLabel: 'Random-looking dots'});
  canvas.getContext('2d').putImageData(picture, 0, 0);
  const which = shown.length < bytes.length ? `The first ${count(shown.length)} bytes` : 'The file';
  return [canvas, note(`${which}, as a grey dot for each byte.`)];
}
