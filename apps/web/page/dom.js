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

/** A curve's name, with the one that NIST gives it. */
export function curveLabel({name, aliases}) {
  const nist = aliases.find(alias => /^[PKB]-\d+$/.test(alias));
  return nist ?? name;
}

export function fillSelect(select, values, chosen) {
  select.replaceChildren(...values.map(value => new Option(value, value, false, value === chosen)));
}

/** One word for a POSIX shell, whatever the text holds. */
export const quoted = text => /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll('\'', '\'\\\'\'')}'`;

export function commandBox(lines) {
  const text = element('pre', {tabIndex: 0}, lines.join('\n'));
  const copy = element('button', {type: 'button', className: 'quiet'}, 'Copy');
  copy.onclick = async () => {
    getSelection().selectAllChildren(text);
    copy.textContent =
        await navigator.clipboard.writeText(text.textContent).then(() => 'Copied', () => 'Press Ctrl+C');
  };
  return element('div', {className: 'command'}, element('div', {}, 'The same in a shell', copy), text);
}
