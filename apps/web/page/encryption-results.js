// What each step of the encryption view shows. Every number comes from the server.
import {characters, textOf} from './characters.js';
import {commandBox, count, counted, element, note, paragraph, quoted, rounded, sentence} from './dom.js';
import {download, noise, preview, sameBytes} from './media.js';

const TITLES = {
  elgamal: 'ElGamal',
  hpke: 'HPKE'
};

const hex = (...parts) => element('span', {className: 'hex'}, ...parts);
const heading = text => element('h4', {}, text);
const columns = (...panels) => element('div', {className: 'columns'}, ...panels);
const panel = (title, ...children) =>
    element('div', {className: 'panel'}, element('h5', {}, title), ...children);
const verdict = (good, text) => element('p', {className: good ? 'good' : 'bad'}, text);
const facts = (...pairs) =>
    element('dl', {}, pairs.flatMap(([name, value]) => [element('dt', {}, name), element('dd', {}, value)]));
const each = (byScheme, make) => Object.entries(byScheme).map(([scheme, entry]) => make(scheme, entry));

export function keys({curve, point, mapped, private: privatePem, public: publicPem}) {
  return [
    paragraph(
        'The private key is a random number d. The public key is the point Q = d·G, where G is a fixed point ' +
        'of the curve. Finding d from Q is the hard problem that protects everything below.'),
    facts(['Q', hex(point)]),
    ...(mapped ?
            [note(
                `Keys and files hold ${
                    curve} in its equivalent form y² = x³ + ax + b, as other programs do. ` +
                'All points below are in that form. An algorithm or coordinates that you choose below run on ' +
                'the curve\'s own formulas.')] :
            []),
    element('p', {className: 'downloads'}, download('bob.key', privatePem), download('bob.pub', publicPem)),
    commandBox([`parcurve keygen --curve ${curve} -o bob.key`, 'parcurve pubkey --key bob.key -o bob.pub']),
  ];
}

function counterMap({counters, counter}) {
  const kind = (on, i) => i === counter ? 'used' : on === '1' ? 'on' : '';
  const cells = [...counters].map((on, i) => element('i', {className: kind(on, i)}));
  const label =
      `${counters.replaceAll('0', '').length} of the 256 counters give a point; ${counter} was used`;
  return element('div', {}, element('div', {className: 'counters', ariaHidden: true}, cells), note(label));
}

const ofAll = ({pairs, blocks}, noun) =>
    pairs.length < blocks && note(`These are the first ${pairs.length} of ${counted(blocks, noun)}.`);

function embedding(blocks, {bytes}) {
  const block = (pair, i) => {
    const [start, end] = [i, i + 1].map(n => n * blocks.block_size);
    const text = textOf(characters(bytes, start, end)).replaceAll('\ufffd', '·');
    return panel(
        `Block ${i + 1}`,
        facts(
            ['Text', hex(text + '·'.repeat(Math.max(0, end - bytes.length)))],
            ['x', hex(pair.x.slice(0, -2), element('mark', {}, pair.x.slice(-2)))], ['y', hex(pair.y)],
            ['Counter', counterMap(pair)]));
  };
  const all = columns(blocks.pairs.map(block));
  all.classList.add('blocks');
  return [
    heading('Koblitz\'s embedding: each block becomes a point M'),
    paragraph(
        `The message is padded and cut into blocks of ${blocks.block_size} bytes. A block and one `,
        element('mark', {}, 'counter byte'),
        ' make an x coordinate. About half of all x lie on the curve, so the counter steps on from a random ' +
            'start until one does, and the curve\'s equation then gives y. A dot stands for padding, or another byte that is not text. ' +
            'A character whose bytes lie in two blocks is shown in the first.'),
    all,
    ofAll(blocks, 'block'),
  ];
}

/** The server's account of a call, which has a line for each part. */
function whatRan({explanation, public_scalars}) {
  return element(
      'div', {className: 'ran'}, heading('What ran'),
      element('p', {}, element('code', {}, explanation.trim().replaceAll('\n', '; '))),
      public_scalars &&
          note(
              'This method is variable-time: its timing can show the private key or the message. It is for study.'));
}

/** The command's options for a method, given a reply to a call that ran it. */
const methodOptions = (method, {public_scalars}) =>
    Object.entries(method).map(([name, value]) => ` --${name} ${value}`).join('') +
    (public_scalars ? ' --public-scalars' : '');

function summary(scheme, {bytes, seconds}) {
  return [
    ...noise(bytes),
    paragraph(
        `${counted(bytes.length, 'byte')}, made in ${rounded(seconds * 1000)} ms. `,
        download(`message.${scheme}`, bytes)),
  ];
}

/** The lines that put the message in a file, and that file's name. */
function messageSource({name, text}) {
  // A terminal would act on pasted control characters.
  const pastes = words => words.length <= 1000 && !/[\0-\x09\x0b-\x1f\x7f-\x9f]/.test(words);
  if (name !== undefined)
    return pastes(name) ? [[], quoted(`./${name}`)] : [['# Copy your file to ./message'], 'message'];
  return [
    [pastes(text) ? `printf %s ${quoted(text)} >message.txt` : '# Save your text as message.txt'],
    'message.txt'
  ];
}

export function ciphertexts({message, method, files}, blocks, whyNoElGamal) {
  const elgamal = blocks ?
      [
        paragraph(
            'Each M becomes a pair of points, with a new random r: r·G, and M + r·Q. Bob can work out r·Q as ' +
            'd·(r·G), and subtract it.'),
        facts(...blocks.pairs.flatMap(
            (pair, i) => [[`${i + 1}: r·G`, hex(pair.hint)], [`${i + 1}: M + r·Q`, hex(pair.masked)]])),
        ofAll(blocks, 'pair'),
        ...summary('elgamal', files.elgamal),
      ] :
      [paragraph(
          sentence(whyNoElGamal.replace(/^.*?: /, '')), ' Choose another curve, such as P-256, to see it.')];
  const {encapsulated, sealed, tag} = files.hpke;
  const hpke = [
    paragraph(
        'One random r serves the whole message. Alice sends r·G, both sides derive an AES key from r·Q, and a ' +
        'tag seals every 64 KiB against change.'),
    facts(
        ['r·G', hex(encapsulated)],
        ['Under AES', hex(sealed, 2 * message.bytes.length > sealed.length && '…')], ['Last tag', hex(tag)]),
    ...summary('hpke', files.hpke),
  ];
  const [preparation, input] = messageSource(message);
  return [
    ...(blocks ? embedding(blocks, message) : []),
    heading(`The two ciphertexts of these ${counted(message.bytes.length, 'byte')}`),
    columns(panel('ElGamal', elgamal), panel('HPKE', hpke)),
    whatRan(files.hpke),
    commandBox([
      ...preparation,
      ...each(
          files,
          (scheme, reply) => `parcurve encrypt --to bob.pub --scheme ${scheme}${
              methodOptions(method, reply)} -i ${input} -o message.${scheme}`),
    ]),
  ].filter(Boolean);
}

export function passage({keys: {curve}, files, arrived}) {
  const [[scheme, first]] = Object.entries(arrived);
  const side = (title, steps, fingerprint) => panel(
      title, element('ul', {}, steps.map(step => element('li', {}, step.replace(/^client 1: /, '')))),
      facts(['Fingerprint', hex(fingerprint)]));
  return [
    paragraph(
        `parcurve's own client and server talked over TCP, on port ${
            first.port} of this machine. They first ` +
        'agree a key for the connection, and equal fingerprints show that nobody stood between them. This is ' +
        `their account for the ${TITLES[scheme]} file.`),
    columns(
        side('Alice\'s client', first.client, first.client_fingerprint),
        side('Bob\'s server', first.server, first.server_fingerprint)),
    ...each(
        arrived,
        (scheme, {bytes, messages}) => {
          const whole = sameBytes(bytes, files[scheme].bytes);
          return verdict(
              whole,
              `${TITLES[scheme]}: ${count(bytes.length)} bytes arrived ${
                  whole ? 'unchanged' : 'changed'}, in ${counted(messages, 'message')}.`);
        }),
    commandBox([
      '# In one terminal:',
      `parcurve serve --curve ${curve} --port 7000 --verbose`,
      '# In another. The client sends lines of text, hence base64:',
      ...each(
          files,
          scheme => `base64 message.${scheme} | parcurve connect --curve ${curve} --port 7000 --verbose`),
    ]),
  ];
}

const original = message => panel('What Alice sent', preview(message.bytes, message, 'The original'));
const decryption = (from, to, method = {}) => (scheme, reply) => `parcurve decrypt --key bob.key --scheme ${
    scheme}${methodOptions(method, reply)} -i ${from}.${scheme} -o ${to}-${scheme}`;

export function plaintexts({message, method}, opened) {
  const outcome = (scheme, {refused, bytes, seconds}) => {
    if (refused) return panel(TITLES[scheme], verdict(false, sentence(refused)));
    const same = sameBytes(bytes, message.bytes);
    return panel(
        TITLES[scheme], preview(bytes, message, `Decrypted from ${TITLES[scheme]}`),
        verdict(same, same ? 'The same, byte for byte.' : 'It differs from the original.'),
        paragraph(`Opened in ${rounded(seconds * 1000)} ms.`));
  };
  return [
    columns(original(message), each(opened, outcome)), !opened.hpke.refused && whatRan(opened.hpke),
    commandBox(each(opened, decryption('message', 'opened', method)))
  ].filter(Boolean);
}

const CHANGES = {
  forge:
      'Eve encrypts one block of her own to Bob\'s public key, and pastes it over the middle of each file.',
  swap: 'Eve swaps two stretches in the middle of each file, without knowing what they say.',
  drop: 'Eve cuts a stretch out of the middle of each file.',
  flip:
      'Eve flips one bit in the middle of each file. For ElGamal she picks the sign of a point, which leaves the ' +
      'point on the curve. Other bits go unnoticed about half the time.',
};

function lengthening(blocks) {
  const own =
      blocks === 1 ? 'a new last block, of padding alone' : 'a block of her own words, and a new last block';
  return blocks > 0 &&
      ' This message is so short that the change would reach its last ElGamal block, whose padding Bob checks. ' +
      `So she first adds ${own}, which anyone can encrypt to his key.`;
}

export function tampering({keys, message}, change, changed, opened) {
  const outcome = (scheme, {refused, bytes}) => {
    const link = paragraph(download(`tampered.${scheme}`, changed[scheme].bytes));
    if (refused) return panel(TITLES[scheme], verdict(true, 'Refused.'), paragraph(sentence(refused)), link);
    const effect =
        sameBytes(bytes, message.bytes) ? 'the message happens to be the same' : 'it is not what Alice sent';
    return panel(
        TITLES[scheme], preview(bytes, message, `Decrypted from the changed ${TITLES[scheme]} file`),
        verdict(false, `Accepted with no error; ${effect}.`), link);
  };
  return [
    paragraph(CHANGES[change], lengthening(changed.elgamal?.added_blocks)),
    columns(original(message), each(opened, outcome)),
    note('ElGamal hides each block, but nothing ties the blocks together. Use HPKE for real data.'),
    element('p', {className: 'downloads'}, download('bob.key', keys.private)),
    commandBox([
      '# First download the changed files, and this page\'s bob.key: no other key opens them.',
      ...each(opened, decryption('tampered', 'forged'))
    ]),
  ];
}
