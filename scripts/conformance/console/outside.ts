// One loopback server for all that a seller talks to: its ad server, a buyer's webhook, the staff's
// chat tool, and the issuer of buyers' tokens.
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';

const DAY_MS = 86_400_000;
const CPM = 6;

export async function startOutside() {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const orders = new Map<
    string,
    { name?: string; lineItems: { package: { package_id: string } }[] }
  >();
  const state = {
    chat: [] as string[],
    hooks: [] as string[],
    puts: [] as string[],
    /** What each package of a buy spent on each of the last days, up to yesterday. */
    spends: new Map<string, number[]>(),
    /** The buys whose orders the ad server fails to take. */
    failing: new Set<string>(),
    page: '',
  };

  function reportOf(mediaBuyId: string) {
    const spends = state.spends.get(mediaBuyId) ?? [];
    const daily = spends.map((spend, index) => ({
      date: new Date(Date.now() - (spends.length - index) * DAY_MS).toISOString().slice(0, 10),
      impressions: Math.round((spend / CPM) * 1000),
      spend,
    }));
    const total = (key: 'spend' | 'impressions') => daily.reduce((all, day) => all + day[key], 0);
    const totals = { spend: total('spend'), impressions: total('impressions') };
    const items = orders.get(mediaBuyId)?.lineItems ?? [];
    return items.map((item) => ({ packageId: item.package.package_id, totals, daily }));
  }

  async function answer(request: IncomingMessage): Promise<[number, unknown?]> {
    const [, first = '', id = ''] = request.url!.split(/[/?]/);
    if (first === '.well-known') return [200, { issuer: url, jwks_uri: `${url}/keys` }];
    if (first === 'keys') return [200, { keys: [await exportJWK(publicKey)] }];
    if (request.method === 'GET') return [200, state.page];
    const body = await json(request);
    if (first === 'chat') state.chat.push((body as { text: string }).text);
    if (first === 'hook') state.hooks.push(JSON.stringify(body));
    if (first === 'reports') {
      const asked = (body as { orders: { mediaBuyId: string }[] }).orders;
      return [200, asked.flatMap((order) => reportOf(order.mediaBuyId))];
    }
    if (first !== 'orders') return [200, {}];
    if (state.failing.has(id)) return [503];
    orders.set(id, body as NonNullable<ReturnType<typeof orders.get>>);
    state.puts.push(id);
    return [200, {}];
  }

  const server = createServer((request, response) => {
    void answer(request).then(([status, body]) => {
      const isPage = typeof body === 'string';
      response.writeHead(status, { 'content-type': isPage ? 'text/html' : 'application/json' });
      response.end(isPage ? body : JSON.stringify(body));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url: string = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(state, {
    url,
    close: () => server.close().closeAllConnections(),
    tokenFor: (sub: string, name: string, aud: string) =>
      new SignJWT({ iss: url, sub, name, aud })
        .setProtectedHeader({ alg: 'ES256' })
        .setExpirationTime('5m')
        .sign(privateKey),
  });
}
