// The official SDK's buyer activates signals while the destinations misbehave and the agent is killed.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { type StartedAgent, startAgent } from '../../../generator/comply/agent.js';
import { officialSdkFolder } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import { freePort } from '../postgres.js';

interface Wanted {
  id: string;
  revision: number;
  isActive: boolean;
  destination: { platform: string; account: string };
}

interface Deployment {
  platform: string;
  account: string;
  is_live: boolean;
  activation_key?: { segment_id: string };
}

interface Result {
  status: string;
  error?: string;
  data?: {
    deployments?: Deployment[];
    signals?: {
      signal_agent_segment_id: string;
      pricing_options: { pricing_option_id: string }[];
    }[];
  };
  submitted?: { waitForCompletion(pollMs: number): Promise<Result> };
}

type Buyer = Record<'getSignals' | 'activateSignal', (request: object) => Promise<Result>>;

const account = { brand: { domain: 'brand.example' }, operator: 'agency.example' };
const seatOf = ({ platform, account: seat }: Wanted['destination']) => `${platform}/${seat}`;

/** It keeps the highest revision of each activation, and fails its calls in four ways in turn. */
async function unreliableDestinations() {
  const held = new Map<string, Wanted>();
  const control = { calls: 0, beforeAnswer: async (): Promise<void> => {} };
  async function answer(wanted: Wanted): Promise<[status: number, body?: object]> {
    const [seat, turn] = [seatOf(wanted.destination), control.calls++ % 5];
    if (turn === 1) return [503];
    if (turn === 2) return [202];
    if (wanted.isActive && seat.startsWith('closed')) return [422, { reason: 'No such seat.' }];
    if (wanted.revision >= (held.get(seat)?.revision ?? 0)) held.set(seat, wanted);
    await control.beforeAnswer();
    return turn === 3 ? [500] : [200, { key: { type: 'segment_id', segment_id: seat } }];
  }
  const server = createServer((request, response) => {
    json(request)
      .then((body) => answer(body as Wanted))
      .then(([status, body]) => response.writeHead(status).end(JSON.stringify(body)))
      .catch(() => response.destroy());
  })
    .listen(0, '127.0.0.1')
    .unref();
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const active = () => [...held].flatMap(([seat, { isActive }]) => (isActive ? seat : [])).sort();
  return { url, control, active, close: () => server.close().closeAllConnections() };
}

export async function activateThroughCrashes(project: string, requests: number): Promise<void> {
  const destinations = await unreliableDestinations();
  const key = 'k'.repeat(48);
  const settings = {
    PORT: String(await freePort()),
    DATABASE_URL: `file:${join(tempFolder(), 'agent.db')}`,
    ADCP_API_KEYS: `acme:${key}`,
    ADCP_BUYER_OPERATORS: 'acme:*',
    ADCP_OUTBOX_SPEED: '600',
    DESTINATIONS_URL: destinations.url,
  };
  const start = () => startAgent(project, join(tempFolder(), 'agent.log'), settings);
  let agent: StartedAgent = await start();

  /** Sends the requests, and kills the agent when a destination has acted and not yet answered. */
  async function throughCrash(calls: (() => Promise<Result>)[]): Promise<Result[]> {
    let release = () => {};
    const gate = new Promise<void>((resolve) => (release = resolve));
    const hasActed = new Promise<void>((resolve) => {
      destinations.control.beforeAnswer = () => (resolve(), gate);
    });
    const results = [];
    for (const call of calls) results.push(await call());
    for (const { submitted, error } of results) assert.ok(submitted, error);
    await hasActed;
    await agent.stop();
    release();
    agent = await start();
    return Promise.all(results.map(({ submitted }) => submitted!.waitForCompletion(100)));
  }

  async function assertHolds(told: Deployment[]): Promise<void> {
    const wanted = told.map(seatOf).sort();
    // What a failed request had switched on is taken off after the buyer is told.
    for (let tries = 0; tries < 200 && String(destinations.active()) !== String(wanted); tries++) {
      await setTimeout(50);
    }
    assert.deepEqual(destinations.active(), wanted);
  }

  try {
    const buyer = officialBuyer(agent.url, key);
    const found = await buyer.getSignals({ account, signal_spec: 'People who go camping' });
    const [signal] = found.data?.signals ?? assert.fail(found.error);
    const { signal_agent_segment_id, pricing_options: prices } = signal!;
    const send = (action: string, index: number) => () =>
      buyer.activateSignal({
        account,
        action,
        signal_agent_segment_id,
        pricing_option_id: prices[0]!.pricing_option_id,
        destinations: ['first', index % 3 === 2 ? 'closed' : 'second'].map((platform) => {
          return { type: 'platform', platform, account: `seat-${index}` };
        }),
      });

    const indexes = Array.from({ length: requests }, (_, index) => index);
    const activated = await throughCrash(indexes.map((index) => send('activate', index)));
    assert.deepEqual(
      activated.map(({ status }) => status),
      indexes.map((index) => (index % 3 === 2 ? 'failed' : 'completed')),
    );
    const live = activated.flatMap(({ data }) => data?.deployments ?? []);
    for (const each of live) assert.equal(each.activation_key?.segment_id, seatOf(each));
    await assertHolds(live);

    const ending = indexes.filter((index) => index % 3 === 0);
    const ended = await throughCrash(ending.map((index) => send('deactivate', index)));
    const off = ended
      .flatMap(({ data }) => data?.deployments ?? [])
      .filter((each) => !each.is_live);
    assert.equal(off.length, 2 * ending.length);
    await assertHolds(live.filter((each) => !off.map(seatOf).includes(seatOf(each))));
  } finally {
    await agent.stop();
    destinations.close();
  }
}

function officialBuyer(url: string, auth_token: string): Buyer {
  const { SingleAgentClient } = createRequire(join(officialSdkFolder(), 'package.json'))(
    '@adcp/sdk',
  ) as {
    SingleAgentClient: new (agent: object) => Buyer;
  };
  const agent_uri = `${url}/mcp`;
  return new SingleAgentClient({
    id: 'data',
    name: 'Data',
    agent_uri,
    protocol: 'mcp',
    auth_token,
  });
}
