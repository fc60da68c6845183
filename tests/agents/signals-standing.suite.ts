// What suspensions, credit and billing mean for a buyer's signals.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from './harness.js';
import { eventually } from './outside.js';
import {
  account,
  keyed,
  load,
  march,
  on,
  platforms,
  record,
  start,
  written,
} from './signals-agent.js';

test("signals: an account's suspension takes them off, and its end brings back those still wanted", async () => {
  const { put, hold, closed } = platforms();
  const { client, activate, ended, deployments, operator } = await start({ put });
  await ended(await activate([on('kept'), on('dropped'), on('gone')]));
  const [{ account_id }] = (await client.listAccounts({})).accounts;
  const other = { ...account, brand: { domain: 'other.example' } };
  await ended(await activate([on('other')], { account: other }));
  const waiting = await activate([on('slow')]);

  await operator('account', account_id, 'suspended');
  await hold('other');
  assert.equal((await ended(waiting)).status, 'canceled');
  await ended(await activate([on('dropped')], { action: 'deactivate' }));

  closed.add('gone');
  await operator('account', account_id, 'active');
  await hold('kept', 'other');
  await eventually(async () => (await deployments()).length === 1);
  await eventually(async () => (await deployments())[0].is_live);
  await operator('account', account_id, 'closed');
  await hold('other');
});

test('signals: those made without an account follow the buyer, and later its only account', async () => {
  const { put, hold } = platforms();
  const { client, activate, ended, operator } = await start({ put });
  await ended(await activate([on('dsp')], { account: undefined }));
  await operator('buyer suspend', 'acme');
  await hold();
  await operator('buyer activate', 'acme');
  await hold('dsp');

  await client.getSignals({ account, discovery_mode: 'wholesale' });
  const [{ account_id }] = (await client.listAccounts({})).accounts;
  await operator('buyer suspend', 'acme');
  await operator('account', account_id, 'suspended');
  await hold();
  await operator('buyer activate', 'acme');
  await eventually(async () => / {2}suspended {2}/.test(await operator('activations')));
  await operator('account', account_id, 'active');
  await hold('dsp');
});

test('signals: billed usage takes credit, and with none left nothing new is activated', async () => {
  const { client, activate, ended, operator } = await start({ put: platforms().put });
  const report = (fields) =>
    client.reportUsage({ reporting_period: march, usage: [{ ...record, ...fields }] });
  await operator('buyer credit', 'acme', '20', 'EUR');
  await assert.rejects(activate([on('dsp')]), /credit only in EUR/);
  await operator('buyer credit', 'acme', '25', 'USD');
  await report({});
  await report({ final: false });
  await report({ account: { ...account, sandbox: true } });
  await ended(await activate([on('dsp')]));

  await report({});
  await assert.rejects(activate([on('new')]), { code: 'BUDGET_EXCEEDED' });
  assert.equal((await activate([on('dsp')])).deployments[0].is_live, true);
  await report({ final: true, finalized_at: '2026-04-02T00:00:00Z', impressions: 24_000 });
  assert.match(await operator('buyer paid', 'acme', '10', 'USD'), /and \D*20(\.00)?\D* committed/);
  assert.equal((await ended(await activate([on('new')]))).status, 'completed');
});

test('signals: usage is billed once, at the agreed price, and a final record replaces the rest', async () => {
  let cpm = 1.25;
  const { client, activate, ended, operator } = await start({
    put: async ({ id }) => keyed(id),
    priceSignals: (all) =>
      all.map((each) => ({ ...each, pricing_options: [{ ...each.pricing_options[0], cpm }] })),
  });
  await ended(await activate([on('dsp')]));
  cpm = 9;
  const report = (changes, idempotency_key = randomUUID()) =>
    client.reportUsage({
      idempotency_key,
      reporting_period: march,
      usage: changes.map((each) => ({ ...record, ...each })),
    });
  const costs = async () =>
    (await operator('usage', '2026-03'))
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((line) => line.split(',').slice(-2).join());

  const faulty = [
    { currency: 'EUR' },
    { pricing_option_id: 'free' },
    { signal_agent_segment_id: 'x' },
  ];
  const batch = [{}, { final: false }, { account: { ...account, sandbox: true } }, ...faulty];
  const key = randomUUID();
  await report(batch, key);
  const { accepted, errors } = await report(batch, key);
  assert.equal(accepted, 3);
  assert.deepEqual(
    errors.map(({ field }) => field),
    ['usage[3].currency', 'usage[4].pricing_option_id', 'usage[5].signal_agent_segment_id'],
  );
  assert.deepEqual(await costs(), ['11,12.5']);
  await report([
    { final: true, finalized_at: '2026-04-02T00:00:00Z', impressions: 8000, vendor_cost: 10 },
  ]);
  assert.deepEqual(await costs(), ['10,10']);
});

test("signals: usage is held against a live activation's price, not one that has ended", async () => {
  for (const [ended, live] of [
    ['one', 'two'],
    ['two', 'one'],
  ]) {
    const catalogue = load(written);
    const { put } = platforms();
    const agent = await start({ put, catalogue });
    await agent.ended(await agent.activate([on(ended)]));
    await agent.ended(await agent.activate([on(ended)], { action: 'deactivate' }));
    Object.assign(catalogue, load(JSON.parse(JSON.stringify(written).replace('1.25', '2'))));
    await agent.ended(await agent.activate([on(live)]));
    await agent.client.reportUsage({ reporting_period: march, usage: [record] });
    assert.match(await agent.operator('usage', '2026-03'), /,USD,11,20\r\n$/);
  }
});

test('signals: a late report gets the price of its period, not that of a later activation', async () => {
  const catalogue = load(written);
  const { client, activate, ended, operator } = await start({ put: platforms().put, catalogue });
  const report = async () => {
    const end = new Date().toISOString();
    await ended(await activate([on('dsp')], { action: 'deactivate' }));
    return { reporting_period: { start: march.start, end }, usage: [record] };
  };
  await ended(await activate([on('dsp')]));
  const first = await report();
  Object.assign(catalogue, load(JSON.parse(JSON.stringify(written).replace('1.25', '2'))));
  await ended(await activate([on('dsp')]));
  for (const each of [await report(), first]) await client.reportUsage(each);
  const costs = (await operator('usage', '2026-03')).match(/[\d.]+(?=\r\n)/g);
  assert.deepEqual(costs.sort(), ['12.5', '20']);
});
