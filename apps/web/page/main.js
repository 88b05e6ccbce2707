import {startComparison} from './comparison.js';
import {sentence} from './dom.js';
import {startEncryption} from './encryption.js';
import {startFormulas} from './formulas.js';
import {call} from './server.js';

function showView() {
  const links = [...document.querySelectorAll('nav a')];
  const current = links.find(link => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    link.ariaCurrent = link === current ? 'page' : null;
    document.querySelector(`${link.hash}-view`).hidden = link !== current;
  }
  document.title = `${current.textContent} – parcurve`;
}

try {
  const choices = await call('choices');
  for (const start of [startEncryption, startFormulas, startComparison]) start(choices);
  addEventListener('hashchange', showView);
  showView();
} catch (error) {
  const status = document.querySelector('#page-status');
  status.textContent = `${sentence(error.message)} Reload the page to try again.`;
  status.classList.add('error');
}
