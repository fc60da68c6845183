// What stands outside a seller in these tests: HTTP counterparts, and the operator.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { after, closeLater } from './harness.js';
import { setTimeout } from 'node:timers/promises';
import { openSellerState } from 'adcp-codegen/runtime';
import { migrationsOf, servicesOf } from 'adcp-codegen/agents/assemble';
import { prepareCatalogue } from 'adcp-codegen/agents/catalogue/prepare';
import { commandsFor } from 'adcp-codegen/agents/operator/commands';
import { spec } from '../generated/spec.js';
import { catalogue } from './catalogue.js';
import { env, folder, startSeller, testSeller } from './support.js';

const closers = [];
after(async () => {
  for (const close of closers) await close();
});

export { closeLater };

export async function tlsServer(listener) {
  const path = process.env.NODE_EXTRA_CA_CERTS;
  const pair = { cert: readFileSync(path), key: readFileSync(join(path, '../key.pem')) };
  const server = createTlsServer(pair, listener).listen(0, '127.0.0.1');
  const close = () => server.close().closeAllConnections();
  closers.push(close);
  await once(server, 'listening');
  return { url: `https://127.0.0.1:${server.address().port}`, close };
}

/** Records each request. `answer` may return `[status, body]`. */
export async function endpoint(answer = async (_call) => undefined) {
  const calls = [];
  async function respond(request, response) {
    const call = {
      method: request.method,
      path: request.url,
      headers: request.headers,
      body: await json(request),
    };
    calls.push(call);
    const [status, body] = (await answer(call)) ?? [200];
    response
      .writeHead(status, { 'content-type': 'application/json', connection: 'close' })
      .end(JSON.stringify(body));
  }
  const server = createServer(
    (request, response) => void respond(request, response).catch(() => response.destroy()),
  ).listen(0, '127.0.0.1');
  closers.push(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, calls };
}

/** Waits until `read` gives something. It counts tries, since a test may have stopped the clock. */
export async function eventually(read) {
  for (let tries = 0; tries < 1500; tries++) {
    const value = await read();
    if (value) return value;
    await setTimeout(20);
  }
  assert.fail(`Never true: ${read}`);
}

/** A seller with a database to itself, since any replica on a database works on its outbox. */
export async function sellerApart(changes = {}) {
  const settings = {
    ...env,
    ADCP_OUTBOX_SPEED: '600',
    DATABASE_URL: await newDatabase(),
    ...changes.env,
  };
  const replica = (more = {}) => {
    const started = startSeller({ ...changes, env: { ...settings, ...more } });
    closeLater(() => started.close());
    return started;
  };
  const server = replica();
  await server.start();
  const definition = testSeller(changes);
  const state = await openSellerState(spec, {
    migrations: migrationsOf(definition, settings),
    env: settings,
  });
  closeLater(() => state.close());
  const seller = {
    ...state,
    services: servicesOf(definition, state, settings, prepareCatalogue(catalogue)),
  };
  return {
    server,
    replica,
    state,
    seller,
    operator: (name, ...words) =>
      commandsFor(seller.services.kinds)
        .get(name)
        .run({ ...seller, staff: 'tester', env: settings }, words),
  };
}

export async function newDatabase() {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  if (!process.env.TEST_DATABASE_URL) return `file:${join(folder, name)}`;
  const { Client } = await import('pg');
  const client = new Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  await client.query(`create database ${name}`).finally(() => client.end());
  return Object.assign(new URL(process.env.TEST_DATABASE_URL), { pathname: name }).href;
}
