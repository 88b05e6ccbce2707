// Bytes as text, cut only between characters as a reader sees them: a letter with its accents, or a whole
// emoji.

/** No character of real text has more bytes than this. */
const CONTEXT = 256;

const strict = new TextDecoder('utf-8', {fatal: true, ignoreBOM: true});
const segmenter = new Intl.Segmenter();

export const isContinuation = byte => (byte & 0xc0) === 0x80;

/** The text and the length of the code point at a place. A byte that begins none stands alone. */
function codePointAt(bytes, at) {
  const length = Math.max(1, Math.clz32(~(bytes[at] << 24)));
  try {
    return [strict.decode(bytes.subarray(at, at + length)), length];
  } catch {
    return ['\ufffd', 1];
  }
}

/** Each character that starts in this range of the bytes, whole: its `text`, `start` and `end`. */
export function characters(bytes, from, to) {
  let text = '';
  // For each place in the text, the place of its first byte.
  const places = [];
  let at = Math.max(0, from - CONTEXT);
  while (at < Math.min(bytes.length, to + CONTEXT)) {
    const [codePoint, length] = codePointAt(bytes, at);
    places[text.length] = at;
    text += codePoint;
    at += length;
  }
  places[text.length] = at;
  const described = ({segment, index}) => ({
    text: segment.replace(/[\0-\x08\x0b\x0c\x0e-\x1f\x7f]/g, '·'),
    start: places[index],
    end: places[index + segment.length],
  });
  return Array.from(segmenter.segment(text), described).filter(({start}) => from <= start && start < to);
}

export const textOf = list => list.map(({text}) => text).join('');
