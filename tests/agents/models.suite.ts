import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { examples } from 'adcp-codegen/agents/guide/descriptions';
import { createServer } from '../generated/server.js';
import { loadCatalogue, sellerOptions } from '../generated/seller/index.js';
import { after, test } from './harness.js';
import { env, inDays, keyed, testSeller } from './support.js';

const closers = [];
after(async () => {
  for (const close of closers) await close();
});

/** The scaffold, as an MCP host meets it. */
async function host(changes = {}) {
  const seller = { ...testSeller(), ...changes };
  const catalogue = loadCatalogue(
    join(import.meta.dirname, '../catalogue.json'),
    seller.specialisms,
  );
  const key = randomUUID();
  const settings = { ...env, PORT: '0', ADCP_API_KEYS: `m${key}:${key}` };
  const server = createServer({ ...sellerOptions(seller, catalogue, settings), mode: 'test' });
  const { url } = await server.listen();
  const client = new Client({ name: 'host', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
  closers.push(
    () => client.close(),
    () => server.close(),
  );
  return { url, client, call: (name, input) => client.callTool({ name, arguments: input }) };
}

let usual;
const scaffold = () => (usual ??= host());
const { account } = examples;
const item = { product_id: 'run_of_site_display', pricing_option_id: 'fixed', budget: 1000 };
const order = (fields) =>
  keyed({ account, brand: account.brand, start_time: 'asap', end_time: inDays(9), ...fields });

test('the list shows what the seller takes down to its leaves, and marks what it does not', async () => {
  const { tools } = await (await scaffold()).client.listTools();
  const { properties } = tools.find(({ name }) => name === 'create_media_buy').inputSchema;
  const { catalogs, targeting_overlay } = properties.packages.items.properties;
  const cap = targeting_overlay.properties.frequency_cap;
  // From the final 3.2 it may be null, and so is a union.
  const { window } = cap.properties ?? cap.anyOf[0].properties;
  assert.deepEqual(window.required, ['interval', 'unit']);
  assert.equal(targeting_overlay.properties.geo_metros, undefined);
  for (const { description } of [targeting_overlay, catalogs, properties.artifact_webhook]) {
    assert.match(description, /not supported/i);
  }
  assert.equal(properties.advertiser_industry.enum, undefined);
  assert.equal(properties.invoice_recipient.properties.bank, undefined);
});

test('the instructions and the card give the order of calls, in words that a user can replace', async () => {
  const { client, url } = await scaffold();
  assert.match(client.getInstructions(), /get_products[^]*create_media_buy[^]*get_task_status/);
  const card = await (await fetch(`${url}/.well-known/agent-card.json`)).json();
  assert.equal(card.description, client.getInstructions());

  const tools = { get_products: { description: 'Ours.', notes: { brief: 'In German.' } } };
  const { client: own } = await host({ guide: { instructions: 'Call us.', tools } });
  const listed = (await own.listTools()).tools.find(({ name }) => name === 'get_products');
  assert.deepEqual(
    [own.getInstructions(), listed.description, listed.inputSchema.properties.brief.description],
    ['Call us.', 'Ours.', 'In German.'],
  );
  await assert.rejects(
    host({ guide: { tools: { get_product: {} } } }),
    /Did you mean "get_products"/,
  );
});

test('the examples in the descriptions make a running buy', async () => {
  const { call } = await scaffold();
  const { creative, targeting: targeting_overlay } = examples;
  await call('sync_creatives', keyed({ account, creatives: [creative] }));
  const creative_assignments = [{ creative_id: creative.creative_id }];
  const packages = [{ ...item, targeting_overlay, creative_assignments }];
  const { structuredContent } = await call('create_media_buy', order({ packages }));
  assert.equal(structuredContent.media_buy_status, 'active');
});

test('a refusal says every fault once, with what would pass', async () => {
  const { call } = await scaffold();
  const wrong = { ...item, budget: '9', pacing: 'fast', targeting_overlay: { frequency_cap: 3 } };
  const request = order({ packages: [wrong, wrong], brand: 'brand.example', po_number: null });
  const { content, structuredContent } = await call('create_media_buy', request);
  const { issues, details } = structuredContent.adcp_error;
  assert.equal(issues.length, 8);
  assert.equal(content.length, 1);
  assert.deepEqual(JSON.parse(content[0].text).adcp_error, structuredContent.adcp_error);
  assert.equal(content[0].text.split('leave it out').length, 2);
  assert.deepEqual(details.expected.brand.required, ['domain']);
  assert.deepEqual(Object.keys(details.expected).sort(), [
    'brand',
    'packages[0].targeting_overlay.frequency_cap',
  ]);
});

test('a read takes null and an empty cursor as absent', async () => {
  const { call } = await scaffold();
  for (const blanks of [
    { filters: null, account: null, brief: null, pagination: { cursor: '' } },
    { filters: { channels: null, start_date: '' }, context: { kept: null } },
  ]) {
    const reply = await call('get_products', { buying_mode: 'wholesale', ...blanks });
    assert.equal(reply.structuredContent.products?.length, 4, reply.content[0].text);
    assert.deepEqual(reply.structuredContent.context, blanks.context);
  }
});
