import { rejects } from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import * as assert from 'uvu/assert';
import { readReach } from '../../runtime/outbound/address-filter.js';
import { FilteredOutbound } from '../../runtime/outbound/outbound.js';
import { afterTest, tests } from './support/seller.js';

const loopback = readReach({ ADCP_WEBHOOKS: 'loopback' });

tests('outbound calls', (test) => {
  test('a call is bounded in time and size, and follows no redirect', async () => {
    const answers = {
      '/echo': (request, response) => request.pipe(response),
      '/moved': (_request, response) => response.writeHead(302, { location: '/echo' }).end(),
      '/large': (_request, response) => response.end('x'.repeat(2000)),
      '/stalled': (_request, response) => response.write('x'),
    };
    const server = createServer((request, response) => answers[request.url](request, response));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    afterTest(() => server.close());
    const { fetch } = new FilteredOutbound(loopback);
    const origin = `http://localhost:${server.address().port}`;
    const echoed = await fetch(`${origin}/echo#part`, { method: 'POST', body: '{"a":"é"}' });
    assert.equal(await echoed.json(), { a: 'é' });
    assert.is((await fetch(`${origin}/moved`)).status, 302);
    await rejects(fetch(`${origin}/large`, { maxBytes: 1000 }), { reason: 'reply too large' });
    await rejects(fetch(`${origin}/stalled`, { timeoutMs: 30 }), { reason: 'timed out' });
  });

  test('an address out of reach is refused before any connection', async () => {
    const network = { resolve: async () => ['10.0.0.1'], send: () => assert.unreachable() };
    for (const reach of [readReach({}), loopback]) {
      for (const url of ['https://a.example', 'http://a.example', 'https://10.0.0.1', 'nonsense']) {
        const { fetch } = new FilteredOutbound(reach, network);
        await rejects(fetch(url), { reason: 'address not allowed' });
      }
    }
  });
});
