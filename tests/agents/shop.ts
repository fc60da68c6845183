// A market with one buyer, and terms and dates to sell by.
import { invoiceLines } from 'adcp-codegen/agents/invoices/lines';
import { market, price } from './market.js';
import { banner } from './support.js';

export const year = new Date().getUTCFullYear() + 1;
export const on = (date) => `${year}-${date}T00:00:00.000Z`;
export const summer = { start_time: on('07-20'), end_time: on('09-07') };
export const guaranteed = { delivery_type: 'guaranteed' };
export const noApproval = { needsApproval: () => false };
export const served = { creative_assignments: [{ creative_id: 'a' }] };
export const flat = price({ pricing_model: 'flat_rate', fixed_price: 4900 });
export const daily = price({
  pricing_model: 'time',
  fixed_price: 100,
  parameters: { time_unit: 'day' },
});
export const withFee = (cancellation_fee) => ({
  ...guaranteed,
  cancellation_policy: { notice_period: { interval: 30, unit: 'days' }, cancellation_fee },
});

export async function shop(shelf, options) {
  const started = await market(shelf, options);
  const acme = started.buyer();
  await acme.sync([banner('a')]);
  const billed = async (month, key = 'total') => {
    const { lines } = await invoiceLines(started.seller, `${year}-${month}`);
    return lines.reduce((total, line) => total + line[key], 0);
  };
  return { ...started, acme, billed };
}
