// One client against the rest.
import { once } from 'node:events';
import { connect } from 'node:net';
import fc from 'fast-check';
import { pino } from 'pino';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { clientAddress, parseRange } from '../../../runtime/server/address.js';
import { enter } from '../../../runtime/server/in-flight.js';
import { Pace } from '../../../runtime/server/pace.js';
import { Shares } from '../../../runtime/shares.js';
import { bearer, call, keys, post, rpc, send, served, until } from '../support/wire.js';

const [ann, bob] = [bearer('key-a'), bearer('key:b')];
const from = (address) => ({ 'x-forwarded-for': address });
const limited = { ...keys, ADCP_RATE_LIMIT: '', ADCP_TRUSTED_PROXIES: '127.0.0.1' };
const open = { env: limited, anonymous: ['tree', 'echo'] };
const padded = (bytes) => call('whoami', { pad: 'x'.repeat(bytes) });

/** Starts an upload of the stated length and sends none of it. `status` is set on an answer. */
async function stalled(url, bytes, headers = {}) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  await once(socket, 'connect');
  const all = { host: 'localhost', 'content-type': 'application/json', 'content-length': bytes };
  const lines = Object.entries({ ...all, ...headers }).map(([name, value]) => `${name}: ${value}`);
  socket.write(`POST /mcp HTTP/1.1\r\n${lines.join('\r\n')}\r\n\r\n`);
  return socket.on('data', (data) => (socket.status ??= Number(data.toString().slice(9, 12))));
}

async function withStalled(count, start, body) {
  const sockets = await Promise.all(Array.from({ length: count }, start));
  try {
    await body((status) => sockets.filter((socket) => socket.status === status).length);
  } finally {
    for (const socket of sockets) socket.destroy();
  }
}

/** Sends until the answer is 429, and returns that answer and how many came before it. */
async function untilLimited(sendOne) {
  for (let before = 0; before < 5000; before += 10) {
    const replies = await Promise.all(Array.from({ length: 10 }, sendOne));
    const refused = replies.find(({ status }) => status === 429);
    if (refused) return { refused, before };
  }
  assert.unreachable('Never limited');
}

test(
  'a large upload without a right key is answered before any of it is read',
  served(open, async ({ url, mcp }) => {
    for (const headers of [{}, bearer('wrong')]) {
      const start = () => stalled(url, 4_000_000, headers);
      await withStalled(3, start, (count) => until(() => count(401) === 3));
    }
    const chunked = await post(mcp, padded(70_000), { 'transfer-encoding': 'chunked' });
    assert.match(chunked.json.error.message, 'over 65536 bytes needs credentials');
    assert.is((await post(mcp, call('echo', { pad: 'x'.repeat(60_000) }))).status, 200);
  }),
);

test(
  'a client that sends all of a refused upload before it reads gets its answer, and can go on',
  served(open, async ({ url }) => {
    const socket = (await stalled(url, 1_000_000)).pause();
    const answers = [];
    socket.on('data', (data) => answers.push(...(data.toString().match(/HTTP\/1.1 \d+/g) ?? [])));
    await new Promise((resolve) => socket.write(Buffer.alloc(1_000_000), resolve));
    socket.resume().write('GET /healthz HTTP/1.1\r\nhost: localhost\r\n\r\n');
    await until(() => answers.length === 2);
    assert.equal(answers, ['HTTP/1.1 401', 'HTTP/1.1 200']);
    socket.destroy();
  }),
);

test(
  "a caller's stalled uploads take only its own share, and give it back",
  served(open, async ({ url, mcp }) => {
    const start = () => stalled(url, 4 * 1024 * 1024, ann);
    await withStalled(10, start, async (count) => {
      await until(() => count(429) === 6);
      const chunked = await post(mcp, padded(100_000), { ...ann, 'transfer-encoding': 'chunked' });
      assert.equal([chunked.status, chunked.headers['retry-after']], [429, '1']);
      assert.is((await post(mcp, padded(10), ann)).status, 200);
      assert.is((await post(mcp, padded(100_000), bob)).status, 200);
    });
    await until(async () => (await post(mcp, padded(100_000), ann)).status === 200);
  }),
);

test(
  'calls in flight are capped for each caller and each address, and never for /healthz',
  served({ ...open, maxCallsInFlight: 3 }, async ({ url, mcp }) => {
    for (const [headers, other, most] of [
      [ann, bob, 3],
      [from('192.0.2.1'), from('192.0.2.2'), 32],
    ]) {
      const start = () => stalled(url, 100, headers);
      await withStalled(most + 2, start, async (count) => {
        await until(() => count(429) === 2);
        assert.is((await post(mcp, call('tree'), headers)).status, 429);
        assert.is((await post(mcp, call('tree'), other)).status, 200);
        assert.is((await send(`${url}/healthz`, { headers })).status, 200);
      });
      await until(async () => (await post(mcp, call('tree'), headers)).status === 200);
    }
  }),
);

test(
  'one address without a key cannot lock out another, or a buyer',
  served(open, async ({ mcp }) => {
    const batch = Array(10).fill(rpc('tools/list'));
    const { refused, before } = await untilLimited(() => post(mcp, batch, from('192.0.2.1')));
    assert.ok(before >= 20, 'A burst of 200 messages passes');
    assert.is(refused.headers['retry-after'], '1');
    assert.is((await post(mcp, call('tree'), from('192.0.2.2'))).status, 200);
    assert.is((await post(mcp, call('tree'), { ...from('192.0.2.1'), ...ann })).status, 200);
  }),
);

test(
  'each address has its own bucket for tool calls',
  served({ ...open, rateLimit: 0.001 }, async ({ mcp }) => {
    const fails = async (address) =>
      (await post(mcp, call('tree'), from(address))).json.result.isError === true;
    const results = [await fails('192.0.2.1'), await fails('192.0.2.1'), await fails('192.0.2.2')];
    assert.equal(results, [false, true, false]);
  }),
);

test(
  'a batch stops running its requests once its replies are large',
  served({ ...open, maxAnonymousBodyBytes: 400_000 }, async ({ mcp, events }) => {
    const batch = [0, 1, 2, 3].map((id) => call('echo', { pad: 'x'.repeat(70_000) }, id));
    const { json } = await post(mcp, batch);
    assert.equal(
      json.map(({ id, error }) => `${id} ${error ? 'refused' : 'run'}`),
      ['0 run', '1 run', '2 refused', '3 refused'],
    );
    assert.is(events.length, 2);
  }),
);

const logged = [];
const logger = pino({ level: 'warn' }, { write: (line) => logged.push(JSON.parse(line)) });
test(
  'wrong keys are logged and then limited; a right one from the same address still passes',
  served({ ...open, logger }, async ({ mcp }) => {
    const guess = (address) => post(mcp, call('echo'), { ...bearer('hunter2'), ...from(address) });
    const { before } = await untilLimited(() => guess('192.0.2.1'));
    assert.ok(logged.length >= before && logged.length < before + 10 && before >= 30);
    assert.equal([logged[0].msg, logged[0].address], ['Authentication failed', '192.0.2.1']);
    assert.not.match(JSON.stringify(logged), 'hunter2');
    assert.is((await guess('192.0.2.2')).status, 401);
    assert.is((await post(mcp, call('echo'), { ...ann, ...from('192.0.2.1') })).status, 200);
  }),
);

test(
  'a request with too many keys or values is refused unparsed',
  served({}, async ({ mcp }) => {
    const wide = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [at, 0]));
    const refusal = async (input) => (await post(mcp, call('nothing', input))).json.error?.message;
    assert.is(await refusal(wide(10_000)), undefined);
    assert.is(await refusal({ ['k'.repeat(8192)]: 'v'.repeat(9000) }), undefined);
    assert.match(await refusal({ ['k'.repeat(8193)]: 0 }), 'a key of more than 8192');
    assert.match(await refusal(wide(10_001)), 'an object of more than 10000 keys');
    const named = (from) =>
      Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`k${(from + at) % 50}`, { from }]));
    const list = (make) => ({ list: Array.from({ length: 500 }, (_, at) => make(at)) });
    assert.is(await refusal(list(named)), undefined);
    assert.match(
      await refusal(list((at) => ({ [`first${at}`]: 0, ...named(0) }))),
      'more than 20000 keys that differ',
    );
    assert.match(await refusal({ list: Array(200_000).fill(0) }), 'more than 200000 keys and');
  }),
);

test('costly requests make only their own client wait', () => {
  const pace = new Pace();
  for (let count = 0; count < 10_000; count++) pace.bookRequest('ann', 0.5);
  pace.bookReply('ann', 1e12);
  assert.is(pace.waitMs('ann'), 0, 'Alone, neither small requests nor large replies are booked');
  pace.bookRequest('ann', 3_600_000);
  assert.ok(pace.waitMs('ann') > 3_000_000);
  assert.is(pace.waitMs('bob'), 0);
  pace.bookReply('bob', 1e12);
  assert.ok(pace.waitMs('bob') > 3_000_000);
});

test("another client's work runs between two costly requests of one client", async () => {
  const pace = new Pace();
  const order = [];
  const work = async (client) => {
    await pace.takeTurn(client, 100);
    order.push(client);
  };
  await Promise.all([work('ann'), work('ann'), work('ann'), work('bob')]);
  assert.equal(order, ['ann', 'bob', 'ann', 'ann']);
});

test('unread replies count against their client, and all clients have a limit together', () => {
  const shares = {
    calls: new Shares({ each: 9, all: 5 }),
    bytes: new Shares({ each: 1e6, all: 7e6 }),
  };
  const places = [enter(shares, 'ann'), enter(shares, 'ann'), enter(shares, 'ann')];
  assert.equal(
    places.map((place) => place.holdReply(3e6)),
    [true, true, false],
  );
  assert.is(enter(shares, 'ann'), undefined);
  places.push(enter(shares, 'bob'), enter(shares, 'cy'));
  assert.equal([places[3].holdRequest(1e6), places[4].holdRequest(1e6)], [true, false]);
  assert.is(enter(shares, 'di'), undefined);
  for (const place of places) place.leave();
  assert.equal([shares.calls.free, shares.bytes.free], [5, 7e6]);
});

test('whatever a few callers take, none passes its share and a new one has room', () => {
  const callers = fc.array(fc.constantFrom(...'abcdef'.split('')), {
    minLength: 100,
    maxLength: 300,
  });
  const property = fc.property(callers, (asking) => {
    const shares = new Shares({ each: 16, all: 64 });
    for (const caller of asking) shares.take(caller);
    return asking.every((caller) => shares.heldBy(caller) <= 16) && shares.take('new');
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('X-Forwarded-For counts only as far as trusted proxies wrote it', () => {
  const trusted = ['10.0.0.0/8', '::1'].map(parseRange);
  const cases = [
    ['192.0.2.1', '198.51.100.1', '192.0.2.1'],
    ['::ffff:10.0.0.1', '198.51.100.9, 198.51.100.1', '198.51.100.1'],
    ['::1', '198.51.100.1:4711, 10.1.1.1', '198.51.100.1'],
    ['10.0.0.1', '[2001:db8:0:1:2:3:4:5]:443', '2001:db8:0:1::/64'],
    ['10.0.0.1', '198.51.100.1, junk', '10.0.0.1'],
    ['10.0.0.1', undefined, '10.0.0.1'],
    [undefined, '198.51.100.1', 'unknown'],
  ];
  for (const [peer, forwarded, expected] of cases) {
    assert.is(clientAddress({ peer, headers: from(forwarded) }, trusted), expected);
  }
});

test.run();
