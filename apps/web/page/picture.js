// An SVG file on the page. The screen, a print and each download are all made from the same text.
import {element, quietButton} from './dom.js';

const SVG_TYPE = 'image/svg+xml';
const ZOOM_STEP = 1.5;
const [LEAST_ZOOM, MOST_ZOOM] = [0.1, 4];
/** About 300 dots an inch, as far as browsers' canvases go. */
const PNG_SCALE = 3;
const MAX_PNG_SIDE = 16000;

// The page's policy allows markup from this one place, and no script in it would run.
const markup = globalThis.trustedTypes?.createPolicy('pictures', {createHTML: text => text});

function svgElement(text) {
  return document.adoptNode(
      new DOMParser().parseFromString(markup?.createHTML(text) ?? text, SVG_TYPE).documentElement);
}

function save(name, blob) {
  const href = URL.createObjectURL(blob);
  element('a', {href, download: name}).click();
  // The browser may still be asking where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

async function pngOf(file) {
  const image = element('img', {src: URL.createObjectURL(file)});
  await image.decode();
  const scale = Math.min(PNG_SCALE, MAX_PNG_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(scale * image.width, scale * image.height);
  canvas.getContext('2d').drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

function zoomButtons(frame, svg) {
  const natural = svg.width.baseVal.value;
  const resize = width => {
    const middle = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    frame.classList.toggle('zoomed', width !== null);
    svg.style.width =
        width === null ? '' : `${Math.min(Math.max(width, LEAST_ZOOM * natural), MOST_ZOOM * natural)}px`;
    frame.scrollLeft = middle * frame.scrollWidth - frame.clientWidth / 2;
  };
  const by = factor => () => resize(factor * svg.getBoundingClientRect().width);
  return [
    quietButton('−', by(1 / ZOOM_STEP), {ariaLabel: 'Zoom out'}),
    quietButton('+', by(ZOOM_STEP), {ariaLabel: 'Zoom in'}),
    quietButton('Fit', () => resize(null)),
  ];
}

/** The picture alone, for one that is still changing. */
export const draft = text =>
    element('figure', {className: 'picture'}, element('div', {className: 'frame'}, svgElement(text)));

/**
 * The picture with zoom and downloads. `name` is its files' name without an ending, and `csv` any figures
 * behind it.
 */
export function picture(text, name, csv = null) {
  const figure = draft(text);
  const frame = Object.assign(figure.firstChild, {tabIndex: 0});
  const file = new Blob([text], {type: SVG_TYPE});
  const saves = [
    quietButton('Save SVG', () => save(`${name}.svg`, file)),
    quietButton('Save PNG', async () => save(`${name}.png`, await pngOf(file))),
    csv && quietButton('Save CSV', () => save(`${name}.csv`, new Blob([csv], {type: 'text/csv'}))),
  ];
  figure.prepend(element(
      'div', {className: 'tools'}, element('span', {}, zoomButtons(frame, frame.firstChild)),
      element('span', {}, saves)));
  return figure;
}
