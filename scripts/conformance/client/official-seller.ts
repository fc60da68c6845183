// A small seller on the official SDK, over MCP and A2A. Each run of its handler makes a new buy, so
// only the SDK's idempotency stands between a retry and a second one. The SDK has no types here.
// With the argument `3.0` it is on SDK 6.11, which speaks only that release.
import { randomUUID } from 'node:crypto';
import { Server, type IncomingMessage, type ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import { Server as NetServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { installPeers, officialSdkFolder } from '../../peers.js';

const isOld = process.argv[2] === '3.0';
const folder = isOld ? installPeers('@adcp/sdk@6.11.0') : officialSdkFolder();
const load = createRequire(join(folder, 'package.json'));
const sdk = load('@adcp/sdk/server');
const express = createRequire(join(officialSdkFolder(), 'package.json'))('express');

interface Order {
  packages: { product_id: string; budget: number }[];
}
interface Buy {
  media_buy_id: string;
  status: string;
  revision: number;
  packages: { package_id: string }[];
}

const buys: Buy[] = [];
const now = () => new Date().toISOString();

const size = { width: 300, height: 250 };
const product = (product_id: string, delivery_type: string) => ({
  product_id,
  delivery_type,
  name: product_id,
  description: 'Banners',
  ...(isOld
    ? { format_ids: [{ agent_url: 'https://seller.example', id: 'banner' }] }
    : { format_options: [{ format_option_id: 'banner', format_kind: 'image', params: size }] }),
  publisher_properties: [{ publisher_domain: 'publisher.example', selection_type: 'all' }],
  pricing_options: [
    { pricing_option_id: 'fixed', pricing_model: 'cpm', fixed_price: 6, currency: 'USD' },
  ],
  reporting_capabilities: sdk.DEFAULT_REPORTING_CAPABILITIES,
});

function book(order: Order) {
  const packages = order.packages.map(() => ({ package_id: randomUUID() }));
  const made = { media_buy_id: randomUUID(), confirmed_at: now(), revision: 1, packages };
  const details = { status: 'active', currency: 'USD', total_budget: order.packages[0]!.budget };
  buys.push({ ...made, ...details });
  if (isOld) return { media_buy_id: made.media_buy_id, packages, status: 'active' };
  return { ...made, media_buy_status: 'active' };
}

const sales = {
  getProducts: async () => ({
    cache_scope: isOld ? undefined : 'public',
    products: [product('open', 'non_guaranteed'), product('reserved', 'guaranteed')],
  }),
  syncCreatives: async (creatives: { creative_id: string }[]) =>
    creatives.map(({ creative_id }) => ({ creative_id, action: 'created', status: 'approved' })),
  async createMediaBuy(order: Order, context: { handoffToTask(work: () => unknown): unknown }) {
    if (order.packages[0]!.budget < 500) {
      throw new sdk.AdcpError('BUDGET_TOO_LOW', { recovery: 'correctable', message: 'Under 500.' });
    }
    if (order.packages[0]!.product_id === 'open') return book(order);
    return context.handoffToTask(() => sleep(300).then(() => book(order)));
  },
  async updateMediaBuy(id: string, { paused }: { paused: boolean }) {
    const buy = buys.find(({ media_buy_id }) => media_buy_id === id)!;
    Object.assign(buy, { status: paused ? 'paused' : 'active', revision: buy.revision + 1 });
    if (isOld) return { media_buy_id: id, status: buy.status };
    return { media_buy_id: id, media_buy_status: buy.status, revision: buy.revision };
  },
  async getMediaBuys({ pagination }: { pagination: { cursor?: string; max_results: number } }) {
    const start = Number(pagination.cursor ?? 0);
    const end = start + pagination.max_results;
    const next = end < buys.length ? { has_more: true, cursor: String(end) } : { has_more: false };
    return { media_buys: buys.slice(start, end), pagination: next };
  },
  getMediaBuyDelivery: async ({ media_buy_ids }: { media_buy_ids: string[] }) => ({
    currency: 'USD',
    reporting_period: { start: now(), end: now() },
    media_buy_deliveries: media_buy_ids.map((media_buy_id) => {
      return {
        media_buy_id,
        status: 'paused',
        totals: { impressions: 0, spend: 0 },
        by_package: [],
      };
    }),
  }),
};

const account = { id: 'account', name: 'Account', status: 'active', ctx_metadata: {} };
const agent = sdk.createAdcpServerFromPlatform(
  {
    capabilities: {
      specialisms: ['sales-non-guaranteed'],
      channels: ['display'],
      pricingModels: ['cpm'],
      config: {},
    },
    accounts: { resolve: async () => account },
    sales,
  },
  {
    name: 'official',
    version: '1.0.0',
    adcpVersion: isOld ? undefined : '3.1.18',
    idempotency: sdk.createIdempotencyStore({ backend: sdk.memoryBackend(), ttlSeconds: 86_400 }),
    resolveSessionKey: () => account.id,
  },
);

const token = process.env['ADCP_API_KEYS']!.split(':')[1]!;
const authenticate = sdk.verifyApiKey({ keys: { [token]: { principal: 'buyer' } } });

// serve() would listen on every interface. Its requests come through our one port.
Server.prototype.listen = function (this: Server) {
  return this;
};
const mcp: Server = sdk.serve(() => agent, { port: 0, reuseAgent: true, authenticate });
const app = express();
app.all('/mcp', (request: IncomingMessage, response: ServerResponse) =>
  mcp.emit('request', request, response),
);
sdk
  .createA2AAdapter({
    server: agent,
    agentCard: {
      name: 'official',
      description: 'A seller',
      version: '1',
      url: 'http://127.0.0.1/a2a',
    },
    authenticate: async (request: IncomingMessage) =>
      (await authenticate(request)) && { token, clientId: 'buyer', scopes: [] },
  })
  .mount(app.use(express.json()));

const server = new Server(app);
NetServer.prototype.listen.call(server, { port: 0, host: '127.0.0.1' }, () => {
  const { port } = server.address() as AddressInfo;
  console.log(`MCP listening on http://127.0.0.1:${port}/mcp (and A2A on /a2a)`);
});
