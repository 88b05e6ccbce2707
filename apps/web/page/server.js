// Calls to parcurve-web. Each way, a message is one line of JSON and then any bytes.

/** The server would not do this, and says why. Other errors mean that it could do nothing. */
export class Refusal extends Error {}

const BUSY = [409, 429];

/** While the server is busy, it waits and asks again. */
export async function call(name, fields = {}, {bytes = '', signal} = {}) {
  let response, reply;
  try {
    const body = new Blob([JSON.stringify(fields), '\n', bytes], {type: 'application/octet-stream'});
    response = await fetch(`api/${name}`, {method: 'POST', body, signal});
    const all = new Uint8Array(await response.arrayBuffer());
    const end = all.indexOf(10);
    reply = {...JSON.parse(new TextDecoder().decode(all.subarray(0, end))), bytes: all.subarray(end + 1)};
  } catch {
    signal?.throwIfAborted();
    throw new Error(`The server does not answer. Start it again with “parcurve-web --port ${
        location.port || 80}”, and then repeat this step. Your keys and message are kept.`);
  }
  signal?.throwIfAborted();
  if (BUSY.includes(response.status)) {
    await new Promise(resolve => setTimeout(resolve, 500));
    return call(name, fields, {bytes, signal});
  }
  if (!response.ok) throw new (response.status === 400 ? Refusal : Error)(reply.error);
  return reply;
}
