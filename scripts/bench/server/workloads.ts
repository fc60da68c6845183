import { randomUUID } from 'node:crypto';
import type { Message } from './channels.js';
import type { Workload } from './subject.js';

const protocolVersion = '2025-11-25';
const headers = { 'mcp-protocol-version': protocolVersion, 'mcp-session-id': randomUUID() };

function mcp(body: Message['body']): Message {
  return { path: '/mcp', headers, body };
}

function asking(count: number, manner = 'afresh') {
  const input = { buying_mode: 'brief', brief: `${count} ${manner}` };
  return { input, expected: `streaming_video_${count - 1}` };
}

export const handshake: Message[] = [
  mcp({
    id: 0,
    method: 'initialize',
    params: { protocolVersion, capabilities: {}, clientInfo: { name: 'bench', version: '1' } },
  }),
  mcp({ method: 'notifications/initialized' }),
];

export function mcpCall(name: string, input: object): Message {
  return mcp({ id: 1, method: 'tools/call', params: { name, arguments: input } });
}

export function mcpProducts(count: number, manner?: 'afresh' | 'unchanged'): Workload {
  const { input, expected } = asking(count, manner);
  return { message: mcpCall('get_products', input), expected };
}

export const account = { brand: { domain: 'brand.example' }, operator: 'agency.example' };

/** What a buyer asks the scaffolded seller. */
export const sellerProducts: Workload = {
  message: mcpCall('get_products', { account, buying_mode: 'brief', brief: 'video and display' }),
  expected: '"product_id":"run_of_site_display"',
};

export function a2aProducts(count: number): Workload {
  const { input, expected } = asking(count);
  const parts = [{ kind: 'data', data: { skill: 'get_products', parameters: input } }];
  const params = { message: { kind: 'message', messageId: 'm', role: 'user', parts } };
  return { message: { path: '/a2a', body: { id: 1, method: 'message/send', params } }, expected };
}

export const toolList: Workload = {
  message: mcp({ id: 1, method: 'tools/list', params: {} }),
  expected: '"name":"get_products"',
};
