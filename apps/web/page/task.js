import {sentence} from './dom.js';

/** A part of the page that runs one job at a time, and has a `.status` line and a `.result` for it. */
export class Task {
  #running = null;

  constructor(root) {
    this.root = root;
    this.status = root.querySelector('.status');
    this.result = root.querySelector('.result');
  }

  get busy() {
    return this.#running !== null;
  }

  say(text, isError = false) {
    this.status.textContent = text;
    this.status.classList.toggle('error', isError);
  }

  cancel() {
    this.#running?.abort();
    this.#setRunning(null);
  }

  clear() {
    this.cancel();
    this.say('');
    this.result.replaceChildren();
  }

  /** Cancels the job before. `job` takes an AbortSignal, and may give the last words of the status line. */
  async run(doing, job) {
    this.cancel();
    const control = new AbortController();
    this.#setRunning(control);
    this.say(doing);
    const [words, isError] =
        await job(control.signal)
            .then(words => [words ?? '', false], error => [sentence(error.message), true]);
    if (control.signal.aborted) return;
    this.#setRunning(null);
    this.say(words, isError);
  }

  // A button that was really disabled would lose the keyboard's focus.
  #setRunning(control) {
    this.#running = control;
    const button = this.root.querySelector('form button:not([type])');
    if (button) button.ariaDisabled = this.busy;
  }
}
