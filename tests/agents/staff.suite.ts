import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { rendered } from 'adcp-codegen/agents/console/pages/preview';
import { searchWords } from 'adcp-codegen/agents/db/buy-words';
import { runOperator } from 'adcp-codegen/agents/operator';
import { commandsFor } from 'adcp-codegen/agents/operator/commands';
import { findBuys } from 'adcp-codegen/agents/operator/find-buys';
import { inWords, money } from 'adcp-codegen/agents/operator/words';
import { fits } from 'adcp-codegen/agents/staff/command';
import { holderOf, issuePass, usePass } from 'adcp-codegen/agents/staff/passes';
import { tellStaff } from 'adcp-codegen/agents/staff/tell';
import { test } from './harness.js';
import { endpoint, eventually, sellerApart } from './outside.js';
import { buyerOf, folder, reserved, testSeller } from './support.js';

test('a notice reaches the chat tool after an outage, with a link and no mention', async () => {
  const chat = await endpoint(async () => (chat.calls.length === 1 ? [503] : undefined));
  const env = { STAFF_WEBHOOK_URL: chat.url, CONSOLE_URL: 'https://console.example' };
  const { seller } = await sellerApart({ env });
  await tellStaff(seller, { key: 'k', text: '<!channel> @all [pay](x)\nApproved.', path: '/buys' });
  const { body } = await eventually(async () => chat.calls[1]);
  assert.deepEqual(body, {
    text: '‹!channel› ＠all (pay)(x)?Approved. https://console.example/buys',
  });
});

test('a sign-in link is good once, not as a session, and not for long', async (t) => {
  const { seller, operator } = await sellerApart();
  const { db } = seller;
  const [link, late] = [await issuePass(db, 'link', 'Sales'), await issuePass(db, 'link', 'Sales')];
  assert.equal(await holderOf(db, 'session', link), undefined);
  const winners = await Promise.all([1, 2, 3].map(() => usePass(db, 'link', link)));
  assert.deepEqual(winners.filter(Boolean), ['Sales']);

  const session = await issuePass(db, 'session', 'Ad ops');
  await operator('sign-out', 'Ad', 'ops');
  assert.equal(await holderOf(db, 'session', session), undefined);

  t.mock.timers.enable({ apis: ['Date'], now: Date.now() + 16 * 60_000 });
  assert.equal(await usePass(db, 'link', late), undefined);
});

test('a search pages through every buyer, whatever the case and accents', async () => {
  const { server, seller, operator } = await sellerApart();
  const ids = [];
  for (const po_number of ['Été-1 rot', 'Été-1 blau', 'Hiver rot', 'Été-1 rot'])
    ids.push((await buyerOf(server).buy({ po_number })).id);
  const found = async (text) => {
    const all = [];
    for (let page = { next: undefined }; all.length === 0 || page.next;) {
      page = await findBuys(seller, { text, limit: 1, before: page.next });
      all.push(page.buys[0]?.id);
    }
    return all;
  };
  assert.deepEqual(await found(''), ids.toReversed());
  assert.deepEqual(await found('ROT ete-1'), [ids[3], ids[0]]);
  assert.deepEqual(await found(` ${ids[1]} `), [ids[1]]);
  assert.deepEqual(await found('%'), [undefined]);
  assert.match(await operator('buys', 'hiver'), new RegExp(`^${ids[2]} [^\n]+$`));
  assert.match(await operator('buy', ids[2]), /\$1,000\.00[^]*Created by/);
});

test('an agent that sells no media has none of its commands', () => {
  const has = (kind, name) => commandsFor([kind]).has(name);
  assert.deepEqual([has('signals', 'buyer add'), has('signals', 'activations')], [true, true]);
  assert.deepEqual([has('signals', 'invoices'), has('seller', 'activations')], [false, false]);
});

test('a command takes as many words as its usage says', () => {
  const counts = (name) =>
    [0, 1, 2, 3, 4]
      .filter((length) => fits(commandsFor(['seller']).get(name), Array(length)))
      .join('');
  const names = ['list', 'webhooks', 'buy', 'approve', 'reject', 'account', 'buys', 'buyer paid'];
  assert.deepEqual(names.map(counts), ['0', '01', '1', '12', '234', '234', '01234', '3']);
});

test('a mistyped command shows its own usage, and a copy of no database is refused', async (t) => {
  const said = t.mock.method(console, 'error', () => {});
  const path = join(folder, 'mistyped.db');
  for (const [args, code, message] of [
    [['cancel', 'mb_1', '--help'], 2, /^Usage:\n  operator cancel .*\n\n/],
    [['reject', 'task_1', ' '], 2, /^Usage:\n  operator reject .*\n\n/],
    [['buyer', 'remove', 'acme'], 2, /^Usage:\n(  operator buyer .*\n){2,}\n/],
    [['backup', `${path}.copy`], 1, /no database at .*mistyped\.db\./],
    [['copy-to', 'postgres://127.0.0.1:1/x'], 1, /no database at/],
  ]) {
    assert.equal(await runOperator(testSeller(), args, { DATABASE_URL: `file:${path}` }), code);
    assert.match(said.mock.calls.at(-1).arguments[0], message);
  }
  assert.equal(existsSync(path), false);
});

test("a running server's database can be backed up, but not moved", async (t) => {
  const said = t.mock.method(console, 'error', () => {});
  t.mock.method(console, 'log', () => {});
  const path = join(folder, 'running.db');
  const env = { DATABASE_URL: `file:${path}` };
  const buyer = buyerOf((await sellerApart({ env })).server);
  await buyer.buy();
  assert.equal(await runOperator(testSeller(), ['copy-to', 'elsewhere'], env), 1);
  assert.match(said.mock.calls.at(-1).arguments[0], /running\.db is in use/);
  assert.equal(await runOperator(testSeller(), ['backup', `${path}.copy`], env), 0);
  await buyer.buy();
});

test('a command that would not do what was meant says so', async () => {
  const { server, operator } = await sellerApart();
  const buyer = buyerOf(server);
  const { id } = await buyer.buy();
  await assert.rejects(operator('resume', id), /Nobody has paused/);
  await buyer.update(id, { paused: true });
  await assert.rejects(operator('resume', id), /Only its buyer/);
  await operator('cancel', id, 'Unpaid.');
  await assert.rejects(operator('resume', id), /The buy is (canceled|rejected)/);
  await assert.rejects(operator('accounts', 'pending'), /can be: pending_approval/);
  const { task_id } = await buyer.order({ packages: [reserved] });
  await assert.rejects(operator('approve', task_id, 'task_2'), /one id/);
});

test("a display tag's preview shows the field that its delivery_type names", () => {
  const fields = { url: 'https://a.example', ad_request_url: 'https://b.example', markup: '<hr>' };
  const used = { tag_url: 'url', paired_redirect: 'ad_request_url', inline_markup: 'markup' };
  for (const [delivery_type, name] of Object.entries(used)) {
    const asset = { asset_type: 'display_tag', delivery_type, ...fields };
    const page = JSON.stringify(rendered('tag', asset));
    assert.deepEqual(
      Object.keys(fields).filter((key) => page.includes(fields[key])),
      [name],
    );
  }
});

test('any text can be stored as words and found again, and any value put in words', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.jsonValue(), (text, value) => {
      for (const word of searchWords(text)) assert.deepEqual(searchWords(word), [word]);
      assert.doesNotMatch(inWords(value), /\[object Object\]|undefined/);
    }),
    { seed: 1, numRuns: 500 },
  );
  const amounts = [money(1250.5, 'USD'), money(0.035, 'EUR'), money(3000, 'JPY')];
  assert.deepEqual(amounts, ['$1,250.50', '€0.035', '¥3,000']);
});
