// Bytes as something to see, hear or save.
import {count, counted, element, note} from './dom.js';

const SHOWN_CHARACTERS = 2000;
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

const decoded = bytes => new TextDecoder().decode(bytes);
export const readable = bytes => decoded(bytes).replace(/[\0-\x08\x0b\x0c\x0e-\x1f\x7f]/g, '·');

/** The text, with what differs from the original marked. A long one is cut to where that begins. */
function markedText(bytes, original) {
  const limit = Math.min(bytes.length, original.length);
  let first = 0, last = 0;
  while (first < limit && bytes[first] === original[first]) ++first;
  while (first + last < limit && bytes.at(-1 - last) === original.at(-1 - last)) ++last;
  const start = sameBytes(bytes, original) ? 0 : Math.max(0, first - SHOWN_CHARACTERS / 10);
  const end = Math.min(bytes.length, start + SHOWN_CHARACTERS);
  const part = (from, to) => readable(bytes.subarray(Math.min(from, end), Math.min(to, end)));
  const changed = part(first, bytes.length - last);
  return element(
      'pre', {tabIndex: 0}, start > 0 && '…', part(start, first), changed && element('mark', {}, changed),
      part(bytes.length - last, end), end < bytes.length && '…');
}

/** `bytes` shown as whatever the message is: a picture, a sound or text. */
export function preview(bytes, message, label) {
  const isPicture = PICTURE.test(message.type);
  if (!isPicture && !message.type.startsWith('audio/'))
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
