// The floor: node:http parses the call and sends the same MCP reply, and checks nothing.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { productsFor } from './products.js';

function answer(text: string): string {
  const { id, params } = JSON.parse(text) as { id: unknown; params?: { arguments?: object } };
  const reply = { status: 'completed', ...productsFor(params?.arguments ?? {}) };
  const content = [{ type: 'text', text: JSON.stringify(reply) }];
  return JSON.stringify({ jsonrpc: '2.0', id, result: { content, structuredContent: reply } });
}

const server = createServer((request, response) => {
  let text = '';
  request.setEncoding('utf8');
  request.on('data', (chunk: string) => (text += chunk));
  request.on('end', () => response.setHeader('content-type', 'application/json').end(answer(text)));
}).listen(0, '127.0.0.1', () => {
  console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
