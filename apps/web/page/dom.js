// Building blocks of the views. Strings always become text nodes, never markup.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(child => child || child === 0));
  return made;
}

export const paragraph = (...children) => element('p', {}, ...children);
export const note = (...children) => element('p', {className: 'note'}, ...children);
export const count = number => number.toLocaleString('en');
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
export const rounded = number => count(Number(number.toPrecision(3)));
export const sentence = text => text[0].toUpperCase() + text.slice(1) + (text.endsWith('.') ? '' : '.');

/** Each entry is a value, or a value and its label. */
export function fillSelect(select, entries, chosen) {
  const option = (value, label = value) => new Option(label, value, value === chosen, value === chosen);
  select.replaceChildren(...entries.map(entry => option(...[entry].flat())));
}

export const quietButton = (label, onclick, properties = {}) =>
    element('button', {type: 'button', className: 'quiet', onclick, ...properties}, label);

/** One word for a POSIX shell, whatever the text holds. */
export const quoted = text => /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll('\'', '\'\\\'\'')}'`;

export function commandBox(lines) {
  const text = element('pre', {tabIndex: 0}, lines.join('\n'));
  const copy = quietButton('Copy', async () => {
    getSelection().selectAllChildren(text);
    copy.textContent =
        await navigator.clipboard.writeText(text.textContent).then(() => 'Copied', () => 'Press Ctrl+C');
  });
  return element('div', {className: 'command'}, element('div', {}, 'The same in a shell', copy), text);
}
