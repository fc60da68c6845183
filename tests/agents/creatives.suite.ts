import assert from 'node:assert/strict';
import { test } from './harness.js';
import type { ListCreativesRequest } from '../generated/types/creative/list-creatives-request.js';
import { auction, banner, brand, buyerOf, startSeller } from './support.js';

const server = startSeller();
const actions = (outcomes: { action: string }[]) => outcomes.map((outcome) => outcome.action);

async function listed(
  { client, account }: ReturnType<typeof buyerOf>,
  request: ListCreativesRequest = {},
) {
  const ids = [];
  let cursor: string | undefined;
  do {
    const pagination = { max_results: 2, cursor };
    const page = await client.listCreatives({ account, ...request, pagination });
    ids.push(...page.creatives.map((creative) => creative.creative_id));
    cursor = page.pagination.cursor;
  } while (cursor);
  return ids;
}

test('a strict sync stores all or nothing, a lenient one what is valid, a dry run nothing', async () => {
  const buyer = buyerOf(server);
  const batch = [banner('fine'), banner('wide', { width: 301 })];
  assert.deepEqual(actions(await buyer.sync(batch)), ['failed', 'failed']);
  assert.deepEqual(actions(await buyer.sync([banner('fine')], { dry_run: true })), ['created']);
  assert.deepEqual(await listed(buyer), []);

  const lenient = await buyer.sync(batch, { validation_mode: 'lenient' });
  assert.deepEqual(actions(lenient), ['created', 'failed']);
  assert.equal(lenient[1]?.errors?.[0]?.field, 'assets.image');
  assert.deepEqual(actions(await buyer.sync([banner('fine')])), ['unchanged']);
  assert.deepEqual(actions(await buyer.sync([banner('fine', { width: 200 })])), ['updated']);
  assert.deepEqual(await listed(buyerOf(server)), []);
});

test('the library is filtered, sorted and paged', async () => {
  const buyer = buyerOf(server);
  const tagged = [banner('b 50%', { tags: ['x', 'y'] }), banner('d', { tags: ['xy'] })];
  await buyer.sync([banner('c'), ...tagged, banner('a'), banner('e')]);
  const { id } = await buyer.buy({
    packages: [{ ...auction, creative_assignments: [{ creative_id: 'c' }] }],
  });

  const sort = { field: 'name', direction: 'asc' } as const;
  assert.deepEqual(await listed(buyer, { sort }), ['a', 'b 50%', 'c', 'd', 'e']);
  assert.deepEqual((await listed(buyer)).sort(), ['a', 'b 50%', 'c', 'd', 'e']);
  assert.deepEqual(await listed(buyer, { filters: { tags: ['x'] } }), ['b 50%']);
  assert.deepEqual(await listed(buyer, { filters: { name_contains: '%' } }), ['b 50%']);
  const { creatives } = await buyer.client.listCreatives({ filters: { media_buy_ids: [id] } });
  assert.deepEqual(
    creatives.map((each) => [each.creative_id, each.assignments?.assignment_count]),
    [['c', 1]],
  );
});

test('delete_missing archives only what no running buy uses', async () => {
  const buyer = buyerOf(server);
  await buyer.sync([banner('kept'), banner('used'), banner('spare')]);
  await buyer.buy({ packages: [{ ...auction, creative_assignments: [{ creative_id: 'used' }] }] });
  await buyer.sync([banner('kept')], { delete_missing: true });
  assert.deepEqual((await listed(buyer)).sort(), ['kept', 'used']);
  assert.deepEqual(await listed(buyer, { filters: { statuses: ['archived'] } }), ['spare']);
});

test('a creative in a format that the package does not take is not served', async () => {
  const buyer = buyerOf(server);
  const format_id = { agent_url: 'https://elsewhere.example', id: 'banner' };
  await buyer.sync([{ creative_id: 'a', name: 'a', format_id, assets: {} }]);
  const { id } = await buyer.buy({
    packages: [{ ...auction, creative_assignments: [{ creative_id: 'a' }] }],
  });
  const { status, packages } = await buyer.read(id);
  assert.equal(status, 'pending_creatives');
  assert.equal(packages[0]?.creative_approvals?.[0]?.approval_status, 'rejected');
});

test('a field that the spec does not declare is accepted and not sent back', async () => {
  const buyer = buyerOf(server);
  const creative = banner('a');
  Object.assign(creative.assets.image!, { newer_field: 1 });
  await buyer.sync([creative]);
  const { creatives } = await buyer.client.listCreatives({});
  assert.deepEqual(creatives[0]?.assets, banner('a').assets);
});

test('totals follow creatives from one status to another', async () => {
  const buyer = buyerOf(server);
  const account = { brand, operator: 'other.example' };
  await buyerOf(server, { id: buyer.id, account }).sync([banner('z')]);
  const total = async (request: ListCreativesRequest) =>
    (await buyer.client.listCreatives({ account: buyer.account, ...request })).query_summary
      .total_matching;
  const totals = async () => [
    await total({}),
    await total({ filters: { statuses: ['archived'] } }),
    await total({ account: undefined }),
  ];

  assert.deepEqual(await totals(), [0, 0, 1]);
  await buyer.sync([banner('a'), banner('b'), banner('c')]);
  await buyer.sync([banner('a', { tags: ['changed'] })], { delete_missing: true });
  assert.deepEqual(await totals(), [1, 2, 2]);
  await buyer.sync([banner('b')]);
  assert.deepEqual(await totals(), [2, 1, 3]);
});
