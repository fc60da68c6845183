import * as assert from 'uvu/assert';
import { createMediaBuy } from '../../../generated/tools/create-media-buy.js';
import { getMediaBuys } from '../../../generated/tools/get-media-buys.js';
import { AdcpError } from '../../../runtime/adcp/api/error.js';
import { addNote, bought, buy, codeOf, eventually, gate, notes } from '../support/seller.js';
import { onEachDatabase, readNotes, seller } from '../support/seller.js';

onEachDatabase('idempotency', (test, emptyDatabase) => {
  /** A seller whose create_media_buy runs `body`, and counts how often. */
  async function start(body = () => bought(), options = {}) {
    const shop = { runs: 0, url: options.url ?? (await emptyDatabase()) };
    const handlers = [
      createMediaBuy.implement((request, context) => body(request, context, ++shop.runs)),
      getMediaBuys.implement(() => (shop.runs++, { media_buys: [] })),
    ];
    const services = (state) => ((shop.db = state.db), {});
    const started = await seller({
      handlers,
      migrations: notes,
      services,
      url: shop.url,
      ...options,
    });
    const create = (input, caller) => started.call('create_media_buy', input, caller);
    return Object.assign(shop, started, { create });
  }

  test('a retry gets the first reply with its own context, also from another replica', async () => {
    const first = await start();
    const request = buy({ context: { try: 1 } });
    const reply = await first.create(request);
    assert.equal(
      [reply.status, reply.replayed, reply.context],
      ['completed', undefined, { try: 1 }],
    );
    const second = await start(undefined, { url: first.url });
    const reordered = Object.fromEntries(Object.entries(request).reverse());
    const replay = await second.create({ ...reordered, context: { try: 2 } });
    assert.equal(replay, { ...reply, context: { try: 2 }, replayed: true });
    assert.not('context' in (await second.create({ ...request, context: undefined })));
    assert.is(second.runs, 0);
  });

  test('only the fields that AdCP names may change in a retry', async () => {
    const shop = await start();
    const push = (credentials, url = 'https://buyer.example/hook') => ({
      push_notification_config: { url, authentication: { schemes: ['Bearer'], credentials } },
    });
    const request = buy(push('a'.repeat(32)));
    await shop.create(request);
    const allowed = { ...request, ...push('b'.repeat(32)), governance_context: 'new' };
    assert.is((await shop.create(allowed)).replayed, true);
    for (const change of [
      { ext: {} },
      { other: null },
      push('a'.repeat(32), 'https://b.example'),
    ]) {
      const { adcp_error } = await shop.create({ ...request, ...change });
      assert.is(adcp_error.code, 'IDEMPOTENCY_CONFLICT');
      assert.equal(Object.keys(adcp_error), ['code', 'message', 'recovery']);
    }
    assert.is(codeOf(await shop.call('get_media_buys', request)), 'IDEMPOTENCY_CONFLICT');
  });

  test('keys and downstream keys belong to one caller and account', async () => {
    const shop = await start((_request, { downstreamKey }) => bought(downstreamKey));
    const request = buy();
    const replies = [
      await shop.create(request),
      await shop.create(request, 'rival'),
      await shop.create({ ...request, account: { account_id: 'other' } }),
    ];
    assert.is(new Set(replies.map((reply) => reply.media_buy_id)).size, 3);
  });

  test('copies that arrive together run once, and a different request conflicts at once', async () => {
    const finish = gate();
    const shop = await start(() => finish.opened.then(() => bought()));
    const request = buy();
    const copies = Promise.all([1, 2, 3, 4].map(() => shop.create(request)));
    await eventually(() => shop.runs);
    assert.is(codeOf(await shop.create({ ...request, po_number: '1' })), 'IDEMPOTENCY_CONFLICT');
    finish.open();
    const replies = await copies;
    assert.is(new Set(replies.map((reply) => reply.media_buy_id)).size, 1);
    assert.equal([shop.runs, replies.filter((reply) => reply.replayed).length], [1, 3]);
  });

  test('a failure of any kind frees the key, and the downstream key stays the same', async () => {
    const downstream = new Set();
    const shop = await start((_request, context, run) => {
      downstream.add(context.downstreamKey);
      if (run === 1) throw new AdcpError('BUDGET_TOO_LOW', 'Too low.');
      if (run === 2) return context.commit((db) => addNote(db, 'x').then(() => null.crash));
      return run === 3 ? { errors: [{ code: 'BUDGET_TOO_LOW', message: 'Too low.' }] } : bought();
    });
    const request = buy();
    for (const status of ['failed', 'failed', 'failed', 'completed']) {
      assert.is((await shop.create(request)).status, status);
    }
    assert.equal([shop.runs, downstream.size, await readNotes(shop.db)], [4, 1, []]);
  });

  test('a refused reply keeps its rows, and a retry does not run the handler again', async () => {
    const wrong = { mediabuy_id: '1' };
    const shop = await start((_request, context, run) =>
      run === 1 ? wrong : context.commit((db) => addNote(db, 'bought').then(() => wrong)),
    );
    const [plain, committed] = [buy(), buy()];
    for (const request of [plain, plain, committed, committed]) {
      const { code, recovery } = (await shop.create(request)).adcp_error;
      assert.equal([code, recovery], ['CONFIGURATION_ERROR', 'terminal']);
    }
    assert.equal([shop.runs, await readNotes(shop.db)], [2, ['bought']]);
  });

  test('a reply that throws when it is read counts as refused', async () => {
    const shop = await start(() => ({
      get media_buy_id() {
        throw new Error('not loaded');
      },
    }));
    const request = buy();
    const codes = [codeOf(await shop.create(request)), codeOf(await shop.create(request))];
    assert.equal([codes, shop.runs], [['CONFIGURATION_ERROR', 'CONFIGURATION_ERROR'], 1]);
  });

  test('what was committed is the reply, whatever the handler does next', async () => {
    const shop = await start(async (_request, { commit }, run) => {
      await commit(async () => bought('committed'));
      if (run === 1) throw new Error('too late');
      return bought('other');
    });
    for (const request of [buy(), buy()]) {
      assert.is((await shop.create(request)).media_buy_id, 'committed');
    }
  });

  test('commit inside a transaction is refused, since that could still roll back', async () => {
    const shop = await start((_request, { transaction, commit }) =>
      transaction(() => commit(async () => bought())),
    );
    assert.is(codeOf(await shop.create(buy())), 'SERVICE_UNAVAILABLE');
    assert.match(shop.logs.at(-1).err.message, 'inside a transaction');
  });

  test('a handler out of time loses its key and its transaction', async () => {
    const [resume, ended] = [gate(), gate()];
    const shop = await start(
      (_request, { commit }, run) =>
        commit(async (db) => {
          await addNote(db, `run ${run}`);
          if (run === 1) await resume.opened.then(() => addNote(db, 'late')).finally(ended.open);
          return bought();
        }),
      { handlerTimeoutMs: 1500 },
    );
    const request = buy();
    const first = shop.create(request);
    await eventually(() => shop.runs);
    const { code, retry_after } = (await shop.create(request)).adcp_error;
    assert.equal([code, retry_after], ['IDEMPOTENCY_IN_FLIGHT', 1]);
    assert.is(codeOf(await first), 'SERVICE_UNAVAILABLE');
    assert.is((await shop.create(request)).status, 'completed');
    resume.open();
    await ended.opened;
    assert.equal(await readNotes(shop.db), ['run 2']);
  });

  test('a replica whose claim was taken over cannot commit', async () => {
    const resume = gate();
    const shop = await start(async (_request, { commit }, run) => {
      if (run === 1) await resume.opened;
      return commit((db) => addNote(db, `run ${run}`).then(() => bought()));
    });
    const request = buy();
    const stalled = shop.create(request);
    await eventually(() => shop.runs);
    assert.is((await shop.create(buy())).status, 'completed', 'a slow handler blocks no other');
    const running = shop.db.updateTable('adcp_replies').where('state', '=', 'running');
    await running.set({ expires_at: 0 }).execute();
    assert.is((await shop.create(request)).status, 'completed');
    resume.open();
    assert.is((await stalled).adcp_error.recovery, 'transient');
    assert.equal(await readNotes(shop.db), ['run 2', 'run 3']);
  });

  test('a key past the replay window is refused, not run again', async () => {
    const shop = await start();
    const request = buy();
    await shop.create(request);
    await shop.db.updateTable('adcp_replies').set({ replay_until: 0 }).execute();
    assert.equal([codeOf(await shop.create(request)), shop.runs], ['IDEMPOTENCY_EXPIRED', 1]);
  });

  test('reads are replayed only with a key, which must be well formed', async () => {
    const shop = await start();
    const keyed = { idempotency_key: 'a-key-that-is-long-enough' };
    for (const request of [{}, {}, keyed, keyed]) await shop.call('get_media_buys', request);
    assert.is(shop.runs, 3);
    const short = await shop.call('get_media_buys', { idempotency_key: 'short' });
    const absent = await shop.create(buy({ idempotency_key: undefined }));
    for (const { adcp_error } of [short, absent]) {
      assert.equal([adcp_error.code, adcp_error.field], ['INVALID_REQUEST', 'idempotency_key']);
    }
  });

  test('new keys are rate limited apart from retries, reads and other accounts', async () => {
    const shop = await start(undefined, { idempotency: { writesPerSecond: 0.02 } });
    const request = buy();
    await shop.create(request);
    const { code, retry_after } = (await shop.create(buy())).adcp_error;
    assert.ok(code === 'RATE_LIMITED' && retry_after > 1);
    assert.is((await shop.create(request)).replayed, true);
    assert.is((await shop.call('get_media_buys', buy())).status, 'completed');
    assert.is((await shop.create(buy({ account: { account_id: 'other' } }))).status, 'completed');
  });
});
