import {followAddress} from './address.js';
import {startComparison} from './comparison.js';
import {learnCurveNames} from './curve-names.js';
import {startEncryption} from './encryption.js';
import {startFormulas} from './formulas.js';
import {call} from './server.js';
import {Task} from './task.js';

const page = new Task(document.querySelector('#page'));

page.run('', async signal => {
  const choices = await call('choices', {}, {signal});
  learnCurveNames(choices.curves);
  const status = document.querySelector('#address-status');
  followAddress(
      {
        encryption: startEncryption(choices),
        formulas: startFormulas(choices),
        comparison: startComparison(choices)
      },
      message => {
        status.textContent = message;
        status.classList.toggle('error', message !== '');
      });
});
