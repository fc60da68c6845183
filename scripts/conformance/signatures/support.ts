import type { JsonWebKey } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { AdcpServerOptions } from 'adcp-codegen/runtime';
import { officialSdkFolder } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import { createSeller } from '../durability/seller.js';

export const complianceFolder = join(officialSdkFolder(), 'compliance/cache');

export function sdkModule<Module>(path: string): Module {
  return createRequire(import.meta.url)(join(officialSdkFolder(), 'dist/lib', path)) as Module;
}

export function readJson<Value>(...path: string[]): Value {
  return JSON.parse(readFileSync(join(...path), 'utf8')) as Value;
}

export function vectorKeys(folder: string): JsonWebKey[] {
  return readJson<{ keys: JsonWebKey[] }>(folder, 'keys.json').keys;
}

export async function startSeller(options: AdcpServerOptions = {}) {
  const env = {
    PORT: '0',
    DATABASE_URL: `file:${join(tempFolder(), 'adcp.db')}`,
    ADCP_WEBHOOKS: 'loopback',
    LOG_LEVEL: 'silent',
    ...options.env,
  };
  const capabilities = { media_buy: { features: { canonical_creatives: true } } };
  const server = createSeller({ capabilities, ...options, env, mode: 'test' });
  return { env, url: (await server.listen()).url, close: () => server.close() };
}

export async function serveOnLoopback(listener?: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, origin: `http://localhost:${(server.address() as AddressInfo).port}` };
}
