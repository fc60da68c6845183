import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { isSubmitted } from 'adcp-codegen/runtime/client';
import { createClient } from '../generated/client.js';
import { createServer } from '../generated/server.js';
import type { AccountRef } from '../generated/types/core/account-ref.js';
import type { CreativeAsset } from '../generated/types/core/creative-asset.js';
import type { SyncCreativesRequest } from '../generated/types/creative/sync-creatives-request.js';
import type { CreateMediaBuyRequest } from '../generated/types/media-buy/create-media-buy-request.js';
import type { GetMediaBuysRequest } from '../generated/types/media-buy/get-media-buys-request.js';
import type { UpdateMediaBuyRequest } from '../generated/types/media-buy/update-media-buy-request.js';
import { type AdServer, type SellerDefinition, sellerOptions } from '../generated/seller/index.js';
import { seller } from '../src/seller.js';
import { BANNER, catalogue } from './catalogue.js';

export const brand = { domain: 'brand.example' };
export const auction = { product_id: 'open', pricing_option_id: 'auction', budget: 1000 };
export const reserved = { product_id: 'reserved', pricing_option_id: 'fixed', budget: 5000 };

export const folder = mkdtempSync(join(tmpdir(), 'seller-'));
const servers: { close(): Promise<void> }[] = [];
after(async () => {
  await Promise.all(servers.map((server) => server.close()));
  rmSync(folder, { recursive: true });
});

export const env = {
  // Set TEST_DATABASE_URL to run the tests on PostgreSQL. Never use a database that matters.
  DATABASE_URL: process.env.TEST_DATABASE_URL ?? `file:${join(folder, 'test.db')}`,
  ADCP_WEBHOOKS: 'loopback',
  ADCP_RATE_LIMIT: '0',
  LOG_LEVEL: 'silent',
};

interface Changes {
  sandbox?: boolean;
  specialisms?: string[];
  env?: NodeJS.ProcessEnv;
  live?: AdServer;
  rules?: Partial<SellerDefinition['rules']>;
  supported?: Partial<SellerDefinition['supported']>;
}

/** Your seller, but never with your real ad server. */
export function testSeller({
  live,
  rules,
  supported,
  specialisms = [],
}: Changes = {}): SellerDefinition {
  return {
    ...seller,
    // Not src/specialisms.ts, which may claim others whose handlers are still stubs.
    specialisms: ['sales-guaranteed', 'sales-non-guaranteed', ...specialisms],
    // Nobody has vouched for the tests' buyers.
    rules: { ...seller.rules, mustWait: () => false, ...rules },
    supported: { ...seller.supported, ...supported },
    adServers: { live },
  };
}

/** A replica on the tests' database. */
export function startSeller(changes: Changes = {}) {
  const settings = { ...env, ...changes.env, ADCP_SANDBOX: changes.sandbox ? '1' : undefined };
  const server = createServer({
    ...sellerOptions(testSeller(changes), catalogue, settings),
    mode: 'test',
  });
  servers.push(server);
  return server;
}

/** A new buyer, unless an id is given, with shorthands for the common calls. */
export function buyerOf(
  server: ReturnType<typeof startSeller>,
  {
    id = randomUUID() as string,
    account = { brand, operator: 'agency.example' } as AccountRef,
  } = {},
) {
  const client = createClient({ server, caller: { id } });
  const order = (fields: Partial<CreateMediaBuyRequest> = {}) =>
    client.createMediaBuy({
      ...keyed({ account, brand, start_time: 'asap', end_time: inDays(10), packages: [auction] }),
      ...fields,
    } as CreateMediaBuyRequest);
  const list = (fields: GetMediaBuysRequest = {}) => client.getMediaBuys({ account, ...fields });

  return {
    id,
    account,
    client,
    order,
    list,
    async buy(fields?: Partial<CreateMediaBuyRequest>) {
      const reply = await order(fields);
      assert.ok(!isSubmitted(reply) && 'revision' in reply);
      return { ...reply, id: reply.media_buy_id, packageId: listOf(reply.packages)[0]!.package_id };
    },
    async read(mediaBuyId: string, fields?: GetMediaBuysRequest) {
      return listOf((await list({ media_buy_ids: [mediaBuyId], ...fields })).media_buys)[0]!;
    },
    update: (media_buy_id: string, fields: Partial<UpdateMediaBuyRequest>) =>
      client.updateMediaBuy(keyed({ account, media_buy_id, ...fields }) as UpdateMediaBuyRequest),
    async sync(creatives: CreativeAsset[], fields: Partial<SyncCreativesRequest> = {}) {
      const reply = await client.syncCreatives(keyed({ account, creatives, ...fields }));
      return listOf(reply.creatives);
    },
  };
}

export function banner(
  creative_id: string,
  { width = 300, tags = [] as string[] } = {},
): CreativeAsset {
  const image = {
    asset_type: 'image',
    url: 'https://cdn.example/a.png',
    width,
    height: 250,
  } as const;
  return { creative_id, name: creative_id, format_id: BANNER, assets: { image }, tags };
}

/** It compiles whatever else a later release allows in a list's place. */
export function listOf<Field>(field: Field) {
  assert.ok(Array.isArray(field));
  return field as Extract<Field, unknown[]>;
}

export function keyed<Request>(request: Request) {
  return { idempotency_key: randomUUID(), ...request };
}

export function inDays(days: number): string {
  return new Date(Date.now() + days * 86_400_000).toISOString();
}
