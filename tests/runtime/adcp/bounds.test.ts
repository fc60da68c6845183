import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { createMediaBuy } from '../../../generated/tools/create-media-buy.js';
import { getMediaBuys } from '../../../generated/tools/get-media-buys.js';
import { listAccounts } from '../../../generated/tools/list-accounts.js';
import { AdcpError } from '../../../runtime/adcp/api/error.js';
import { paginate, paginateQuery } from '../../../runtime/adcp/api/pagination.js';
import { bought, buy, codeOf, onEachDatabase, seller, tests } from '../support/seller.js';

tests('bounds', (test) => {
  test('values past a limit are refused by name, and the limit can be raised', async () => {
    const handlers = [createMediaBuy.implement(() => bought())];
    const { call } = await seller({ handlers });
    const [line] = buy().packages;
    const blob = (length) => ({ a: 'x'.repeat(length) });
    const format = { id: 'a', agent_url: `https://a.example/${'x'.repeat(9000)}` };
    for (const [field, fields] of Object.entries({
      context: { context: blob(70_000) },
      'packages[0].ext': { packages: [{ ...line, ext: blob(70_000) }] },
      'packages[17].ext': { packages: Array(20).fill({ ...line, ext: blob(60_000) }) },
      'packages[0].format_ids[0].agent_url': { packages: [{ ...line, format_ids: [format] }] },
      'account.operator': { account: { brand: buy().brand, operator: 'a'.repeat(9000) } },
      packages: { packages: Array(10_001).fill(line) },
    })) {
      assert.is((await call('create_media_buy', buy(fields))).adcp_error.field, field);
    }
    assert.is((await call('create_media_buy', buy({ context: blob(65_000) }))).status, 'completed');
    const roomy = await seller({ handlers, requestLimits: { maxOpaqueBytes: 1e5 } });
    assert.is(
      (await roomy.call('create_media_buy', buy({ ext: blob(70_000) }))).status,
      'completed',
    );
  });

  test('pages hold every item once, and stay within both budgets unless one item is larger', async () => {
    const cases = [
      fc.array(fc.nat(150), { maxLength: 60, size: 'max' }),
      fc.integer({ min: 1, max: 40 }),
    ];
    const property = fc.asyncProperty(...cases, async (lengths, max_results) => {
      const all = lengths.map((length, id) => ({ id, text: 'x'.repeat(length ** 1.5) }));
      const source = {
        maxBytes: 1500,
        batchSize: 3,
        load: async (after = -1, limit) => all.filter(({ id }) => id > after).slice(0, limit),
        key: ({ id }) => `${id}`,
      };
      for (const read of [(at) => paginate(at, all, source), (at) => paginateQuery(at, source)]) {
        const seen = [];
        let cursor;
        do {
          const { items, pagination } = await read({ max_results, cursor });
          assert.ok(items.length <= 1 || JSON.stringify(items).length <= 1501);
          assert.ok(items.length <= max_results && (items.length > 0 || all.length === 0));
          seen.push(...items);
          ({ cursor } = pagination);
        } while (cursor);
        assert.equal(seen, all);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test("one tool refuses another's cursor", async () => {
    const page = (request) => paginate(request.pagination, [1, 2, 3]).pagination;
    const { call } = await seller({
      handlers: [
        getMediaBuys.implement((request) => ({ media_buys: [], pagination: page(request) })),
        listAccounts.implement((request) => ({ accounts: [], pagination: page(request) })),
      ],
    });
    const { cursor } = (await call('list_accounts', { pagination: { max_results: 1 } })).pagination;
    assert.is((await call('list_accounts', { pagination: { cursor } })).pagination.has_more, false);
    assert.is(
      (await call('get_media_buys', { pagination: { cursor } })).adcp_error.field,
      'pagination.cursor',
    );
  });
});

onEachDatabase('a suspended account', (test, emptyDatabase) => {
  test('still replays a stored reply, to its own caller and for the same request', async () => {
    let isSuspended = false;
    const { call } = await seller({
      url: await emptyDatabase(),
      handlers: [createMediaBuy.implement(() => bought())],
      resolveAccount() {
        if (isSuspended) throw new AdcpError('ACCOUNT_SUSPENDED', 'Suspended.');
        return { id: 'stored', sandbox: false };
      },
    });
    const request = buy({ account: { brand: { domain: 'a.example' }, operator: 'a.example' } });
    const first = await call('create_media_buy', request);
    isSuspended = true;
    assert.equal(await call('create_media_buy', request), { ...first, replayed: true });
    for (const [other, caller] of [
      [{ ...request, idempotency_key: buy().idempotency_key }],
      [{ ...request, po_number: 'other' }],
      [request, 'stranger'],
    ]) {
      assert.is(codeOf(await call('create_media_buy', other, caller)), 'ACCOUNT_SUSPENDED');
    }
  });
});
