import assert from 'node:assert/strict';
import { asText } from 'adcp-codegen/agents/invoices/csv';
import { invoiceLines } from 'adcp-codegen/agents/invoices/lines';
import { test } from './harness.js';
import { sellerApart } from './outside.js';
import {
  DAY_MS,
  movableClock,
  realSeller,
  row,
  withCreative,
  withProducts,
} from './real-seller.js';
import { banner, buyerOf, reserved } from './support.js';

const year = new Date().getUTCFullYear() + 1;
const DIGITS = { USD: 2, JPY: 0, KWD: 3 };
const months = ['07', '08', '09'].map((month) => `${year}-${month}`);
const flight = { start_time: `${year}-07-20T00:00:00Z`, end_time: `${year}-09-07T00:00:00Z` };

function table(csv) {
  const [head, ...rows] = csv
    .slice(1)
    .trimEnd()
    .split('\r\n')
    .map((line) => line.split(','));
  return rows.map((cells) => Object.fromEntries(head.map((name, index) => [name, cells[index]])));
}

test('invoices equal a sum made apart, to the minor unit, in three currencies', async (t) => {
  const moveTo = movableClock(t);
  const pricing_options = Object.keys(DIGITS).map((currency) => ({
    pricing_option_id: currency,
    pricing_model: 'cpm',
    currency,
    fixed_price: 7,
  }));
  const { adServer, buyer, operator, seller } = await realSeller({
    rules: withProducts(() => ({ pricing_options })),
  });
  let state = 7;
  const random = (below) => (state = (state * 48_271) % 2_147_483_647) % below;

  // In tenths of the minor unit, since an ad server's figures need not be whole.
  const [rows, ids, expected] = [[], [], {}];
  for (let count = 0; count < 24; count++) {
    const [currency, digits] = Object.entries(DIGITS)[count % 3];
    const [budget, tenths] = [500 + random(1000), 10 ** (digits + 1)];
    const packages = [{ ...withCreative, pricing_option_id: currency, budget }];
    const { id, packageId } = await buyer.buy({ ...flight, packages });
    let [spent, billed] = [0, 0];
    const daily = Array.from({ length: 49 }, (_, day) => {
      const date = new Date(Date.parse(flight.start_time) + day * DAY_MS)
        .toISOString()
        .slice(0, 10);
      const spend = random(40 * tenths);
      spent += spend;
      const due = Math.floor((Math.min(spent, budget * tenths) + 5) / 10);
      const key = `${date.slice(0, 7)} ${currency}`;
      expected[key] = (expected[key] ?? 0) + due - billed;
      billed = due;
      return { date, impressions: 10, spend: spend / tenths };
    });
    const finalizedAt = count < 3 ? `${year}-09-08T00:00:00Z` : undefined;
    rows.push(row(packageId, 490, spent / tenths, { daily, finalizedAt }));
    ids.push(id);
  }
  assert.ok(rows.some((each) => each.totals.spend > 1000));
  adServer.report = ({ orders }) => [
    200,
    rows.filter((each) => orders.some(({ mediaBuyId }) => each.packageId.startsWith(mediaBuyId))),
  ];
  moveTo(`${year}-10-01`);
  await buyer.client.getMediaBuyDelivery({ media_buy_ids: ids });

  const totals = {};
  for (const month of months) {
    const lines = table(await operator('invoices', month));
    assert.deepEqual([lines.length, lines.filter((line) => line.final === 'yes').length], [24, 3]);
    for (const { currency, total } of lines)
      totals[`${month} ${currency}`] =
        (totals[`${month} ${currency}`] ?? 0) + Number(total.replace('.', ''));
  }
  assert.deepEqual(totals, expected);
  const first = await invoiceLines(seller, months[0], { limit: 20 });
  const second = await invoiceLines(seller, months[0], { limit: 20, after: first.next });
  assert.deepEqual([first.lines.length, second.lines.length, second.next], [20, 4, undefined]);
  await assert.rejects(operator('invoices', '2027-13'), /YYYY-MM/);
});

test("a month's lines are found whenever their buys were booked, a page at a time", async (t) => {
  const moveTo = movableClock(t);
  const { server, seller } = await sellerApart();
  const buyer = buyerOf(server);
  await buyer.sync([banner('a')]);
  const ids = [];
  for (const booked of ['03-31', '04-01', '04-02', '06-30', '07-25', '08-03']) {
    moveTo(`${year}-${booked}T12:00:00Z`);
    ids.push((await buyer.buy({ ...flight, start_time: 'asap', packages: [withCreative] })).id);
  }
  moveTo(`${year}-09-01T12:00:00Z`);
  for (const limit of [1, 2, 100]) {
    const found = [];
    for (let page = {}, isFirst = true; isFirst || page.next; isFirst = false) {
      page = await invoiceLines(seller, months[0], { limit, after: page.next });
      found.push(...page.lines.map((line) => line.mediaBuyId));
    }
    assert.deepEqual(found, ids.slice(0, 5));
  }
});

test('a flat rate is billed by the day, and a fee in the month of its cancellation', async (t) => {
  const moveTo = movableClock(t);
  const rules = withProducts(() => ({
    pricing_options: [
      {
        pricing_option_id: 'fixed',
        pricing_model: 'flat_rate',
        currency: 'USD',
        fixed_price: 4900,
      },
    ],
    cancellation_policy: {
      notice_period: { interval: 30, unit: 'days' },
      cancellation_fee: { type: 'full_commitment' },
    },
  }));
  const { server, operator } = await sellerApart({ rules });
  const buyer = buyerOf(server);
  const packages = [{ ...reserved, budget: 4900 }];
  const { task_id } = await buyer.order({ ...flight, packages, po_number: '=1+1' });
  const [id] = /mb_\w+/.exec(await operator('approve', task_id));
  moveTo(`${year}-08-11`);
  await buyer.update(id, { canceled: true });
  const lines = [];
  for (const month of months) lines.push(...table(await operator('invoices', month)));
  assert.deepEqual(
    lines.map(({ media, fee, po_number, final }) => [media, fee, po_number, final]),
    [
      ['1200.00', '0.00', "'=1+1", 'yes'],
      ['1000.00', '2700.00', "'=1+1", 'yes'],
    ],
  );
});

test("no text of a buyer's starts a formula, a cell or a row", () => {
  const texts = ['+1', ' @a', '\t-2', 'a;=b', 'a,"b"', 'a\r\n=b', 'Café-1'];
  assert.deepEqual(texts.map(asText), [
    "'+1",
    "' @a",
    "' -2",
    `"a;'=b"`,
    '"a,""b"""',
    'a  =b',
    'Café-1',
  ]);
});
