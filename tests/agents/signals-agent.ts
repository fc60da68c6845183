// A running signals agent, with its buyers and staff.
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openSellerState } from 'adcp-codegen/runtime';
import { migrationsOf, servicesOf } from 'adcp-codegen/agents/assemble';
import { commandsFor } from 'adcp-codegen/agents/operator/commands';
import { signalsOptions } from 'adcp-codegen/agents/options';
import { loadSignals } from 'adcp-codegen/agents/signals/catalogue';
import { createClient } from '../generated/client.js';
import { createServer } from '../generated/server.js';
import { spec } from '../generated/spec.js';
import { closeLater, eventually, newDatabase } from './outside.js';
import { env, folder } from './support.js';

export const specialisms = ['signal-marketplace', 'signal-owned'];
export const written = JSON.parse(readFileSync('signals.json', 'utf8'));
export const account = { brand: { domain: 'brand.example' }, operator: 'agency.example' };
export const on = (platform, seat) => ({
  type: 'platform',
  platform,
  ...(seat && { account: seat }),
});
export const ids = ({ signals }) => signals.map((each) => each.signal_agent_segment_id);
export const keyed = (id) => ({ key: { type: 'segment_id', segment_id: id } });
export const march = { start: '2026-03-01T00:00:00Z', end: '2026-03-31T23:59:59Z' };
export const record = {
  account,
  signal_agent_segment_id: 'hikers',
  pricing_option_id: 'cpm',
  impressions: 10_000,
  vendor_cost: 11,
  currency: 'USD',
};

/** Destinations that keep what is on them. One that is `closed` refuses, and one that is `slow` never answers. */
export function platforms() {
  const [active, closed] = [new Set(), new Set()];
  return {
    closed,
    hold: (...names) => eventually(() => String([...active].sort()) === String(names)),
    put: async ({ id, isActive, destination: { platform } }) => {
      if (isActive && closed.has(platform)) return { refused: 'No such seat.' };
      if (isActive && platform === 'slow') return { pending: true };
      active[isActive ? 'add' : 'delete'](platform);
      return keyed(id);
    },
  };
}

export function load(value) {
  const path = join(folder, `${randomUUID()}.json`);
  writeFileSync(path, `\uFEFF${JSON.stringify(value, null, 2).replaceAll('\n', '\r\n')}`);
  return loadSignals(path, specialisms);
}

export async function start({
  put,
  catalogue = load(written),
  priceSignals = (all) => all,
  ...more
} = {}) {
  const settings = {
    ...env,
    ADCP_OUTBOX_SPEED: '600',
    ADCP_BUYER_OPERATORS: 'acme:*,globex:*',
    DATABASE_URL: await newDatabase(),
    ...more,
  };
  const agent = {
    specialisms,
    supported: { billing: ['operator'] },
    rules: { firstStatus: () => 'active' },
    signals: {
      catalogue,
      destinations: put && { put },
      rules: { priceSignals, rankSignals: (all) => all },
    },
  };
  const options = signalsOptions(agent, settings);
  const server = createServer({ ...options, mode: 'test' });
  await server.start();
  const state = await openSellerState(spec, {
    migrations: migrationsOf(agent, settings),
    env: settings,
  });
  closeLater(() => Promise.all([server.close(), state.close()]));
  const staff = { ...state, services: servicesOf(agent, state, settings) };
  const buyer = (id = 'acme') => {
    const client = createClient({ server, caller: { id } });
    const request = { account, signal_agent_segment_id: 'hikers', pricing_option_id: 'cpm' };
    return {
      client,
      activate: (destinations, fields) =>
        client.activateSignal({ ...request, destinations, ...fields }).catch((error) => {
          if (error.taskId) return { task_id: error.taskId };
          throw error;
        }),
      ended: ({ task_id }) =>
        eventually(async () => {
          const task = await client.getTaskStatus({ task_id, include_result: true });
          return task.status !== 'submitted' && task;
        }),
      deployments: async () => {
        const { signals } = await client.getSignals({ account, discovery_mode: 'wholesale' });
        return signals.find((each) => each.signal_agent_segment_id === 'hikers').deployments;
      },
    };
  };
  return {
    ...buyer(),
    buyer,
    options,
    settings,
    operator: (name, ...words) => commandsFor(['signals']).get(name).run(staff, words),
  };
}
