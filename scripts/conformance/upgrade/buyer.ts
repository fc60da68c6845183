// A buyer and an operator at a built project's server.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { mcpClient, run, withServer } from '../scaffold/shell.js';

export type Message = Record<string, unknown>;

export interface Seller {
  call: (tool: string, request: Message) => Promise<Message>;
  operator: (...words: string[]) => Promise<string>;
  signingKeys: () => Promise<Message[]>;
}

const key = 'k'.repeat(40);
const brand = { domain: 'brand.example' };
export const account = { brand, operator: 'agency.example' };
export const keyed = (request: Message) => ({ idempotency_key: randomUUID(), ...request });

export function withSeller<Result>(
  project: string,
  settings: Record<string, string>,
  use: (seller: Seller) => Promise<Result>,
): Promise<Result> {
  const env = { ...settings, ADCP_API_KEYS: `buyer:${key}`, ADCP_WEBHOOKS: 'loopback' };
  const assignments = Object.entries(env).map((entry) => entry.join('='));
  const session = async (url: string) => {
    const client = await mcpClient(url, key);
    return use({
      async call(name, request) {
        const result = await client.callTool({ name, arguments: request });
        assert.ok(!result.isError, `${name}: ${JSON.stringify(result.content)}`);
        return result.structuredContent as Message;
      },
      operator: (...words) =>
        run(project, 'env', ...assignments, 'node', 'dist/src/operator.js', ...words),
      async signingKeys() {
        const response = await fetch(new URL('/.well-known/jwks.json', url));
        return ((await response.json()) as { keys: Message[] }).keys;
      },
    }).finally(() => client.close());
  };
  return withServer(project, 'npm start', session, env);
}

export function order(product_id: string, more: Message = {}): Message {
  const item = {
    product_id,
    pricing_option_id: 'fixed',
    budget: 5000.5,
    targeting_overlay: { geo_countries: ['DE', 'FR'] },
    creative_assignments: [{ creative_id: 'assigned' }],
  };
  const flight = { start_time: 'asap', end_time: new Date(Date.now() + 864e6).toISOString() };
  return { account, brand, ...flight, packages: [item], context: { plan: 7 }, ...more };
}
