import {quietButton, sentence} from './dom.js';
import {connection, Unanswered} from './server.js';

/** A part of the page that runs one job at a time, and has a `.status` line and a `.result` for it. */
export class Task {
  #running = null;
  /** The offer to repeat a job that the server did not answer. */
  #retry = null;

  constructor(root) {
    this.root = root;
    this.status = root.querySelector('.status');
    this.result = root.querySelector('.result');
    connection.addEventListener('back', () => {
      if (!this.#retry?.isConnected) return;
      // The button stays, since it may have the focus.
      this.status.firstChild.data = 'The server answers again. ';
      this.status.classList.remove('error');
    });
  }

  get busy() {
    return this.#running !== null;
  }

  say(text, isError = false) {
    this.status.textContent = text;
    this.status.classList.toggle('error', isError);
  }

  /** For when a button of the status line goes. */
  refocus() {
    (this.#button ?? this.root.querySelector('select'))?.focus();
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
    const [words, error] =
        await job(control.signal).then(words => [words ?? ''], error => [sentence(error.message), error]);
    if (control.signal.aborted) return;
    this.#setRunning(null);
    this.say(words, error !== undefined);
    if (!(error instanceof Unanswered)) return;
    this.#retry = quietButton('Try again', () => {
      this.refocus();
      this.run(doing, job);
    });
    this.status.append(' ', this.#retry);
  }

  get #button() {
    return this.root.querySelector('form button:not([type])');
  }

  // A button that was really disabled would lose the keyboard's focus.
  #setRunning(control) {
    this.#running = control;
    if (this.#button) this.#button.ariaDisabled = this.busy;
  }
}
