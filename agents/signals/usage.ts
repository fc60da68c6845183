import type { Database } from 'adcp-codegen/runtime';
import { digest } from '../base/ids.js';
import { roundMoney, sumMoney } from '../base/money.js';
import { addOwed } from '../db/ledger-rows.js';
import type { WantedActivation } from '../model/signals.js';
import type { ReportUsageRequest, VendorPricingOption } from '../spec/index.js';

export type Reported = Omit<ReportUsageRequest['usage'][number], 'account'>;

/** One record of `report_usage`, with the price that it is held against. */
export interface Usage {
  buyer: string;
  account: NonNullable<WantedActivation['account']>;
  period: { start: string; end: string };
  reported: Reported;
  price?: VendorPricingOption;
}

/** What the price makes of the reported figures. Fees and custom prices do not follow from them. */
export function expectedCost({
  price,
  reported,
}: Pick<Usage, 'price' | 'reported'>): number | undefined {
  const { impressions = 0, media_spend = 0, currency } = reported;
  const atCpm = (cpm: number) => (impressions / 1000) * cpm;
  if (price?.model === 'cpm') return roundMoney(atCpm(price.cpm), currency);
  if (price?.model !== 'percent_of_media') return undefined;
  const cap = price.max_cpm === undefined ? Infinity : atCpm(price.max_cpm);
  return roundMoney(Math.min((media_spend * price.percent) / 100, cap), currency);
}

/**
 * Records of one subject add up, until a final one replaces those of earlier calls. What is billed
 * counts against the buyer's credit.
 */
export async function saveUsage(
  db: Database,
  callId: string,
  records: (Usage & { isSimulated: boolean })[],
) {
  const rows = records.map(({ isSimulated, ...usage }, index) => {
    const { buyer, account, period, reported } = usage;
    const { signal_agent_segment_id, media_buy_id, pricing_option_id, measurement_window } =
      reported;
    const parts = [signal_agent_segment_id, media_buy_id, pricing_option_id, measurement_window];
    return {
      caller_id: buyer,
      id: digest(callId, index),
      subject: digest(buyer, account.id, isSimulated, period, parts),
      billed_in:
        isSimulated || reported.final === false ? '' : period.start.slice(0, 'YYYY-MM'.length),
      body: JSON.stringify(usage),
    };
  });
  const replaced = rows
    .filter((_, index) => records[index]!.reported.final)
    .map((row) => row.subject);
  if (replaced.length > 0) {
    const ids = rows.map((row) => row.id);
    const earlier = db.updateTable('signal_usage').where('subject', 'in', replaced);
    const billed = earlier.where('id', 'not in', ids).where('billed_in', '<>', '');
    await charge(db, await billed.set({ billed_in: '' }).returning('body').execute(), -1);
  }
  if (rows.length === 0) return;
  const added = await db
    .insertInto('signal_usage')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .returning(['billed_in', 'body'])
    .execute();
  const billed = added.filter((row) => row.billed_in);
  await charge(db, billed, 1);
}

async function charge(db: Database, rows: { body: string }[], sign: 1 | -1): Promise<void> {
  const records = rows.map((row) => JSON.parse(row.body) as Usage);
  for (const currency of new Set(records.map(({ reported }) => reported.currency))) {
    const costs = records
      .filter(({ reported }) => reported.currency === currency)
      .map((usage) => sign * (expectedCost(usage) ?? usage.reported.vendor_cost));
    const owed = sumMoney(costs, currency);
    const callerId = records[0]!.buyer;
    await addOwed(db, { callerId, scope: 'signals', currency, simulated: false, owed });
  }
}

/** What may be invoiced for the periods that start in this month, which is `YYYY-MM` in UTC. */
export async function usageIn(db: Database, month: string): Promise<Usage[]> {
  const ofMonth = db.selectFrom('signal_usage').select('body').where('billed_in', '=', month);
  const rows = await ofMonth.orderBy('caller_id').orderBy('subject').orderBy('id').execute();
  return rows.map((row) => JSON.parse(row.body) as Usage);
}
