// The address holds the view and its choices, as in #formulas?form=edwards&op=add. The choices are the view's
// controls that have a name, so no key or message is among them.
import {inPageNames} from './curve-names.js';
import {keep, kept} from './tab-storage.js';

const isTick = control => control.type === 'checkbox';
const isSame = (value, given) => value.toLowerCase() === inPageNames(given.trim()).toLowerCase();

function controlsOf(root) {
  return Map.groupBy(root.querySelectorAll('input[name], select[name]'), control => control.name);
}

/** The choices as they stand in the address. */
export function queryOf(root) {
  const entry = ([name, controls]) => {
    const values = controls.filter(control => isTick(control) ? control.checked : control.value);
    return values.length > 0 ? [`${name}=${values.map(({value}) => encodeURIComponent(value)).join(',')}`] :
                               [];
  };
  return [...controlsOf(root)].flatMap(entry).join('&');
}

/** Sets the controls of one name, or gives them their default. Gives the values that they do not offer. */
function choose(controls, given) {
  const [first] = controls;
  if (isTick(first)) {
    for (const tick of controls)
      tick.checked = given ? given.some(value => isSame(tick.value, value)) : tick.defaultChecked;
    return (given ?? []).filter(value => !controls.some(tick => isSame(tick.value, value)));
  }
  const wanted = given?.join(',') ?? '';
  if (first.type === 'number') {
    first.value = wanted;
    const fits = first.value !== '' && first.validity.valid;
    if (!fits) first.value = first.defaultValue;
    return fits || !wanted ? [] : [wanted];
  }
  const options = [...first.options];
  // A label gives a second name in brackets.
  const namesOf = option => [option.value, ...option.text.match(/(?<=\().*(?=\))/) ?? []];
  const found = options.find(option => namesOf(option).some(name => isSame(name, wanted)));
  (found ?? options.find(option => option.defaultSelected) ?? options[0]).selected = true;
  return found || !wanted ? [] : [wanted];
}

/** With no query, all choices are the defaults. Gives those of the query that could not be taken. */
function applyQuery(root, query) {
  const parameters = new URLSearchParams(query);
  const controls = controlsOf(root);
  const refused = [...parameters].filter(([name]) => !controls.has(name)).map(pair => pair.join('='));
  for (const [name, group] of controls) {
    const given = query ? parameters.getAll(name).flatMap(list => list.split(',')).filter(Boolean) : null;
    refused.push(...choose(group, given).map(value => `${name}=${value}`));
  }
  return refused;
}

/**
 * Shows the view that the address names, now and after Back and Forward, and adds each change of a choice to
 * the history. `followers` has a function for each view, which is called when the address has set its
 * choices. `report` gets a message about the address, or '' if all is well.
 */
export function followAddress(followers, report) {
  const views = [...document.querySelectorAll('nav a')].map(link => {
    const name = link.hash.slice(1);
    link.hash = kept(`link ${name}`) ?? name;
    return {name, link, root: document.querySelector(`#${name}-view`), followed: null};
  });
  const record = view => {
    view.followed = queryOf(view.root);
    view.link.hash = `${view.name}?${view.followed}`;
    keep(`link ${view.name}`, view.link.hash);
  };
  const follow = () => {
    const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
    const current = views.find(view => view.name === name.toLowerCase()) ?? views[0];
    const before = current.followed;
    const refused = applyQuery(current.root, query);
    if (name && current.name !== name.toLowerCase()) refused.unshift(`#${name}`);
    for (const view of views) {
      view.link.ariaCurrent = view === current ? 'page' : null;
      view.root.hidden = view !== current;
    }
    document.title = `${current.link.textContent} – parcurve`;
    record(current);
    history.replaceState(null, '', current.link.hash);
    const listed = refused.join('”, “').slice(0, 300);
    report(listed && `This page does not offer “${listed}”, so that part of the address is left out.`);
    if (current.followed !== before) followers[current.name]();
  };
  for (const view of views) {
    view.root.addEventListener('input', ({target}) => {
      if (queryOf(view.root) === view.followed) return;
      record(view);
      // The digits of one number are one step of the history.
      const typing = target.type === 'number' ? target.name : null;
      history[typing && history.state === typing ? 'replaceState' : 'pushState'](typing, '', view.link.hash);
      report('');
    });
  }
  addEventListener('hashchange', follow);
  follow();
}
