import { randomUUID } from 'node:crypto';
import { keyOf } from './seller.js';

export type Failure = { code: string; message: string; recovery?: string; issues?: unknown[] };
export type Outcome<Reply> = Reply & { adcp_error?: Failure };

export const brand = { domain: 'brand.example' };
export const account = { brand, operator: 'agency.example' };
export const format_id = { agent_url: 'https://sales.publisher.example', id: 'display_300x250' };
export const display = {
  product_id: 'run_of_site_display',
  pricing_option_id: 'auction',
  budget: 1000,
};
export const bearer = { schemes: ['Bearer'], credentials: 'c'.repeat(32) };

export function banner(creative_id: string, file = 'a.png') {
  const image = {
    asset_type: 'image',
    url: `https://cdn.example/${file}`,
    width: 300,
    height: 250,
  };
  return { creative_id, name: creative_id, format_id, assets: { image } };
}

export function keyed<Fields extends object>(fields: Fields) {
  return { idempotency_key: randomUUID(), account, ...fields };
}

export function order(fields: object = {}) {
  const end_time = new Date(Date.now() + 7 * 86_400_000).toISOString();
  return keyed({ brand, start_time: 'asap', end_time, packages: [display], ...fields });
}

export function toolCall(name: string, input: object): string {
  return JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name, arguments: input },
  });
}

/** Without a buyer, it sends no key. */
export function post(url: string, buyer: string | undefined, body: string): Promise<Response> {
  const headers = {
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
    ...(buyer && { authorization: `Bearer ${keyOf(buyer)}` }),
  };
  return fetch(url, { method: 'POST', headers, body });
}

/** One MCP call, with no retry. A refusal at the door comes as an error with the HTTP status. */
export async function call<Reply = object>(
  url: string,
  buyer: string,
  name: string,
  input: object,
): Promise<Outcome<Reply>> {
  const response = await post(`${url}/mcp`, buyer, toolCall(name, input));
  const text = await response.text();
  const { result } = (response.ok ? JSON.parse(text) : {}) as {
    result?: { structuredContent: Outcome<Reply> };
  };
  const recovery = [429, 503].includes(response.status) ? 'transient' : 'terminal';
  const adcp_error = { code: `HTTP ${response.status}`, message: text.slice(0, 300), recovery };
  return result?.structuredContent ?? ({ adcp_error } as Outcome<Reply>);
}

export async function succeed<Reply = object>(...args: Parameters<typeof call>): Promise<Reply> {
  const reply = await call<Reply>(...args);
  if (reply.adcp_error) throw new Error(`${args[2]} failed: ${JSON.stringify(reply.adcp_error)}`);
  return reply;
}

export interface Bought {
  media_buy_id: string;
  revision: number;
  packages: { package_id: string }[];
}

/** As a `status_filter`, it lists every buy. */
export const BUY_STATUSES = [
  'pending_creatives',
  'pending_start',
  'active',
  'paused',
  'completed',
  'rejected',
  'canceled',
];
