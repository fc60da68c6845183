// The official SDK in its fastest set-up that validates both ways. It is not a dependency, so it
// is loaded from the folder in SDK_FOLDER and has no types here.
import { readFileSync } from 'node:fs';
import { Server, type IncomingMessage } from 'node:http';
import { createRequire } from 'node:module';
import { Server as NetServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { key, productsFor } from './products.js';

const load = createRequire(join(process.env['SDK_FOLDER'] ?? '', 'package.json'));
const { serve, verifyApiKey, createA2AAdapter, InMemoryStateStore } = load('@adcp/sdk/server');
const { createIdempotencyStore, memoryBackend } = load('@adcp/sdk/server');
const { createAdcpServer } = load('@adcp/sdk/server/legacy/v5');

// serve() would listen on every interface.
Server.prototype.listen = function (this: Server) {
  return NetServer.prototype.listen.call(this, { port: 0, host: '127.0.0.1' }, () => {
    console.log(`Listening on http://127.0.0.1:${(this.address() as AddressInfo).port}`);
  }) as Server;
};

// As a seller, it gives what the scaffolded seller gave, with no ranking and no database.
const sellerReply: unknown =
  process.argv.includes('--seller') && JSON.parse(readFileSync('seller-reply.json', 'utf8'));

const asSeller = {
  resolveAccount: async () => ({ id: 'one' }),
  resolveSessionKey: () => 'one',
  idempotency: createIdempotencyStore({ backend: memoryBackend(), ttlSeconds: 86_400 }),
};

const agent = createAdcpServer({
  name: 'bench',
  version: '1.0.0',
  adcpVersion: '3.1.18',
  stateStore: new InMemoryStateStore(),
  validation: { requests: 'strict', responses: 'strict' },
  ...(sellerReply ? asSeller : {}),
  mediaBuy: {
    getProducts: async (request: { brief?: string }) => sellerReply || productsFor(request),
    ...(sellerReply ? { createMediaBuy: async () => structuredClone(sellerReply) } : {}),
  },
});
const authenticate = verifyApiKey({ keys: { [key]: { principal: 'buyer' } } });

if (process.argv.includes('--stdio')) {
  const { StdioServerTransport } = load('@modelcontextprotocol/sdk/server/stdio.js');
  await agent.connect(new StdioServerTransport());
} else if (process.argv.includes('--a2a')) {
  const express = load('express');
  const app = express().use(express.json());
  createA2AAdapter({
    server: agent,
    agentCard: { name: 'bench', description: 'bench', version: '1', url: 'http://127.0.0.1/a2a' },
    authenticate: async (request: IncomingMessage) =>
      (await authenticate(request)) && { token: key, clientId: 'buyer', scopes: [] },
  }).mount(app);
  app.listen();
} else {
  serve(() => agent, { port: 0, reuseAgent: true, authenticate });
}
