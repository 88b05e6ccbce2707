// Calls to parcurve-web. Each way, a message is one line of JSON and then any bytes.
import {inPageNames} from './curve-names.js';

/** The server would not do this, and says why. Other errors mean that it could do nothing. */
export class Refusal extends Error {}

/** The server has stopped, or hangs. */
export class Unanswered extends Error {
  constructor() {
    const command = `parcurve-web --port ${location.port || 80}`;
    super(`The server does not answer. Start it again with “${command}”. Your work on this page is kept.`);
  }
}

/** It gets the event `back` when a server that did not answer does so again. */
export const connection = new EventTarget();

const BUSY = [409, 429];
/** The fields of a reply that are prose, or lists of it. */
const PROSE = ['error', 'refused', 'explanation', 'client', 'server'];
const CHECK_MILLISECONDS = 1000;
const PATIENCE_MILLISECONDS = 6000;

const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

/** The server sends its files however long its calls take, so this tells a hung one from a busy one. */
const answers = () => fetch('icon.svg', {method: 'HEAD', signal: AbortSignal.timeout(PATIENCE_MILLISECONDS)})
                          .then(() => true, () => false);

let lost = false;

function found() {
  if (lost) connection.dispatchEvent(new Event('back'));
  lost = false;
}

async function watchForReturn() {
  if (lost) return;
  lost = true;
  do {
    await pause(CHECK_MILLISECONDS);
  } while (lost && !await answers());
  found();
}

async function abortIfHung(control) {
  do {
    await pause(CHECK_MILLISECONDS);
  } while (!control.signal.aborted && await answers());
  control.abort();
}

async function exchange(name, body, signal) {
  const control = new AbortController();
  abortIfHung(control);
  try {
    const either = signal ? AbortSignal.any([signal, control.signal]) : control.signal;
    const response = await fetch(`api/${name}`, {method: 'POST', body, signal: either});
    const all = new Uint8Array(await response.arrayBuffer());
    const end = all.indexOf(10);
    const reply = JSON.parse(new TextDecoder().decode(all.subarray(0, end)));
    found();
    return [response.status, {...reply, bytes: all.subarray(end + 1)}];
  } catch {
    signal?.throwIfAborted();
    watchForReturn();
    throw new Unanswered();
  } finally {
    control.abort();
  }
}

/** While the server is busy, it waits and asks again. */
export async function call(name, fields = {}, {bytes = '', signal} = {}) {
  const body = new Blob([JSON.stringify(fields), '\n', bytes], {type: 'application/octet-stream'});
  const [status, reply] = await exchange(name, body, signal);
  signal?.throwIfAborted();
  if (BUSY.includes(status)) {
    await pause(500);
    return call(name, fields, {bytes, signal});
  }
  for (const key of PROSE.filter(key => reply[key]))
    reply[key] = Array.isArray(reply[key]) ? reply[key].map(inPageNames) : inPageNames(reply[key]);
  if (status !== 200) throw new (status === 400 ? Refusal : Error)(reply.error);
  return reply;
}
