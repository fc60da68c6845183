import assert from 'node:assert/strict';
import { test } from './harness.js';
import { endpoint, eventually, sellerApart } from './outside.js';
import { auction, banner, brand, buyerOf, inDays, keyed } from './support.js';

const DAY_MS = 86_400_000;
const withCreative = { ...auction, creative_assignments: [{ creative_id: 'a' }] };
const authentication = { schemes: ['Bearer'], credentials: 's'.repeat(32) };

async function start(changes) {
  const [seller, hook] = await Promise.all([sellerApart(changes), endpoint()]);
  const buyer = buyerOf(seller.server);
  await buyer.sync([banner('a')]);
  const received = (count) =>
    eventually(() => hook.calls.length >= count && hook.calls.map((call) => call.body));
  return {
    ...seller,
    buyer,
    hook,
    received,
    push_notification_config: { url: hook.url, operation_id: 'op' },
  };
}

test('the buyer hears when the clock starts and ends a buy', async (t) => {
  const { buyer, hook, received, push_notification_config } = await start();
  const started = Date.now();
  t.mock.timers.enable({ apis: ['Date'], now: started });
  await buyer.buy({
    start_time: inDays(1),
    end_time: inDays(2),
    packages: [withCreative],
    push_notification_config,
  });
  t.mock.timers.setTime(started + DAY_MS);
  await received(1);
  t.mock.timers.setTime(started + 2 * DAY_MS);
  // The jump may end the lease of the first delivery, which is then rightly sent again.
  const distinct = () => new Map(hook.calls.map(({ body }) => [body.idempotency_key, body.result]));
  await eventually(() => distinct().size >= 2);
  const told = [...distinct().values()].map((result) => [result.revision, result.media_buy_status]);
  assert.deepEqual(told, [
    [2, 'active'],
    [3, 'completed'],
  ]);
});

test('two replicas send one report for each period, and the periods cover the flight', async (t) => {
  const midnight = Math.ceil(Date.now() / DAY_MS) * DAY_MS;
  const at = (days) => new Date(midnight + days * DAY_MS).toISOString();
  const { buyer, hook, received, replica, state } = await start();
  await replica().start();
  const reporting_webhook = {
    url: hook.url,
    authentication,
    reporting_frequency: 'daily',
    requested_metrics: ['spend'],
  };
  await buyer.buy({
    start_time: at(0),
    end_time: at(2.5),
    packages: [withCreative],
    reporting_webhook,
  });
  t.mock.timers.enable({ apis: ['Date'], now: midnight + 3 * DAY_MS });

  await received(3);
  await eventually(async () => (await state.outbox.list()).length === 0);
  const reports = (await received(3))
    .map(({ result }) => result)
    .sort((a, b) => a.sequence_number - b.sequence_number);
  assert.deepEqual(
    reports.map(
      ({ notification_type, reporting_period: period, media_buy_deliveries: [{ totals }] }) => [
        notification_type,
        period.start,
        period.end,
        Math.round(totals.spend),
        totals.clicks,
      ],
    ),
    [
      ['scheduled', at(0), at(1), 400, undefined],
      ['scheduled', at(1), at(2), 400, undefined],
      ['final', at(2), at(2.5), 200, undefined],
    ],
  );
  assert.equal(hook.calls[0].headers.authorization, `Bearer ${authentication.credentials}`);
});

test('a canceled buy gets its last report, and a frequency that is not on offer is refused', async () => {
  const { buyer, hook, received } = await start();
  const reporting_webhook = { url: hook.url, authentication, reporting_frequency: 'daily' };
  const { id } = await buyer.buy({ reporting_webhook });
  await assert.rejects(
    buyer.update(id, {
      reporting_webhook: { ...reporting_webhook, reporting_frequency: 'hourly' },
    }),
    { field: 'reporting_webhook.reporting_frequency' },
  );
  await buyer.update(id, { canceled: true });
  await eventually(async () =>
    (await received(1)).some(({ result }) => result.notification_type === 'final'),
  );
});

test('the buyer hears when the operator cancels a buy or suspends the account', async () => {
  const { buyer, operator, received, push_notification_config } = await start();
  const { id } = await buyer.buy({ packages: [withCreative], push_notification_config });
  const [{ account_id }] = (await buyer.client.listAccounts({})).accounts;
  await operator('account', account_id, 'suspended');
  assert.ok((await received(2)).some((each) => each.result.accounts?.[0].status === 'suspended'));
  assert.match(await operator('accounts', 'suspended'), new RegExp(account_id));
  await assert.rejects(operator('account', account_id, 'rejected'), /can become: active, closed/);

  await operator('cancel', id, 'Policy.');
  const { status, result } = (await received(3))[2];
  assert.deepEqual([status, result.ext.media_buy.cancellation.canceled_by], ['canceled', 'seller']);
});

test('an account that starts as pending buys once the operator activates it', async () => {
  const { server, operator } = await sellerApart({
    rules: { firstStatus: () => 'pending_approval' },
  });
  const [buyer, hook] = [buyerOf(server), await endpoint()];
  const accounts = [{ brand, operator: 'agency.example', billing: 'operator' }];
  const synced = await buyer.client.syncAccounts(
    keyed({ accounts, push_notification_config: { url: hook.url, operation_id: 'op' } }),
  );
  await assert.rejects(buyer.order(), { code: 'ACCOUNT_SETUP_REQUIRED' });
  await operator('account', synced.accounts[0].account_id, 'active');
  await eventually(() => hook.calls[0]?.body.result.accounts[0].status === 'active');
  assert.equal((await buyer.buy()).revision, 1);
});

test('a held creative runs only once the operator approves the very content that was listed', async () => {
  const { buyer, operator, received, push_notification_config } = await start({
    rules: { reviewCreative: () => 'hold' },
  });
  const { id, media_buy_status } = await buyer.buy({
    packages: [withCreative],
    push_notification_config,
  });
  assert.equal(media_buy_status, 'pending_creatives');
  const handle = async () => (await operator('list')).split('\n')[0];

  const stale = await handle();
  await buyer.sync([banner('a', { width: 200 })]);
  await assert.rejects(operator('approve', stale), { code: 'REFERENCE_NOT_FOUND' });
  await operator('reject', await handle(), 'Too loud.');
  assert.equal(
    (await buyer.read(id)).packages[0].creative_approvals[0].rejection_reason,
    'Too loud.',
  );
  assert.equal((await buyer.sync([banner('a', { width: 200 })]))[0].status, 'rejected');

  await buyer.sync([banner('a', { width: 100 })]);
  await operator('approve', await handle());
  assert.ok((await received(2)).some(({ result }) => result.media_buy_status === 'active'));
});
