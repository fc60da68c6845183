// What a released seller sold is in the ledger, even where that is more than there now is.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '../../scratch.js';
import { account, keyed, type Message, order, withSeller } from './buyer.js';

/** The history has two running buys of each product, each of 5,000.50 USD. */
const inventory = { homepage_display: { slots: 2 }, run_of_site_display: { slots: 1 } };
const COMMITTED = 20_002;

export function assertLedgerFilled(
  project: string,
  settings: Record<string, string>,
  activeBuyId: string,
) {
  const CATALOGUE = join(tempFolder(), 'catalogue.json');
  const catalogue = JSON.parse(readFileSync(join(project, 'catalogue.json'), 'utf8')) as Message;
  writeFileSync(CATALOGUE, JSON.stringify({ ...catalogue, inventory }));

  return withSeller(project, { ...settings, CATALOGUE }, async ({ call, operator }) => {
    const create = (product: string) => call('create_media_buy', keyed(order(product)));
    const update = (fields: Message) =>
      call('update_media_buy', keyed({ account, media_buy_id: activeBuyId, ...fields }));
    await assert.rejects(create('homepage_display'), /PRODUCT_UNAVAILABLE/);

    const credit = await operator('buyer', 'credit', 'buyer', '1000', 'USD');
    assert.ok(Number(/([\d.]+) USD committed/.exec(credit)?.[1]) >= COMMITTED, credit);
    const budget = (amount: number) => ({
      packages: [{ package_id: `${activeBuyId}_1`, budget: amount }],
    });
    await assert.rejects(update(budget(6000)), /BUDGET_EXCEEDED/);

    // It is past both its product's capacity and its buyer's limit.
    assert.equal((await update({ paused: false }))['media_buy_status'], 'active');
    assert.equal((await update(budget(4000)))['total_budget'], 4000);
    assert.equal((await update({ canceled: true }))['media_buy_status'], 'canceled');
  });
}
