import type { AdcpContext } from 'adcp-codegen/runtime';
import { accountFor } from '../accounts/admission.js';
import { problem, type Problem, refuse, refuseMoreThan, unlessEmpty } from '../base/errors.js';
import { bytesOf } from '../base/limits.js';
import { MAX_AMOUNT } from '../base/money.js';
import { toUtc } from '../base/time.js';
import { holderFor, offeredSignals } from '../signals/offer.js';
import { activationsOf, type Holder, lockActivations } from '../signals/store.js';
import { type Reported, saveUsage } from '../signals/usage.js';
import { reportUsage, type VendorPricingOption } from '../spec/index.js';

const MAX_RECORDS = 200;
const MAX_RECORD_BYTES = 8 * 1024;

export default reportUsage.implement(async (request, context) => {
  refuseMoreThan(MAX_RECORDS, request.usage.length, 'usage');
  const period = {
    start: toUtc(request.reporting_period.start, 'reporting_period.start'),
    end: toUtc(request.reporting_period.end, 'reporting_period.end'),
  };
  if (period.end < period.start)
    refuse('INVALID_REQUEST', 'It ends before it starts.', 'reporting_period');

  const records: Parameters<typeof saveUsage>[2] = [];
  const errors: Problem[] = [];
  for (const [index, { account: reference, ...reported }] of request.usage.entries()) {
    const path = `usage[${index}]`;
    const account = (await accountFor(reference, context))?.account;
    if (!account) {
      errors.push(problem('ACCOUNT_NOT_FOUND', 'There is no such account.', `${path}.account`));
      continue;
    }
    const holder = holderFor(context, account);
    const prices = await pricesFor(reported.signal_agent_segment_id, period.end, holder, context);
    const price = prices?.find((each) => each.pricing_option_id === reported.pricing_option_id);
    const [field, fault] = faultOf(reported, prices, price) ?? [];
    if (fault) errors.push(problem('INVALID_REQUEST', fault, field ? `${path}.${field}` : path));
    else {
      const { id, brand, operator } = account;
      records.push({ ...holder, account: { id, brand, operator }, period, reported, price });
    }
  }

  return context.commit(async (db) => {
    await lockActivations(db, context.caller.id);
    await saveUsage(db, context.downstreamKey, records);
    const isSimulated = records.length > 0 && records.every((each) => each.isSimulated);
    return {
      accepted: records.length,
      errors: unlessEmpty(errors),
      sandbox: isSimulated || undefined,
    };
  });
});

/** The prices agreed by `end`, later ones, and then today's: your own signals may need no activation. */
async function pricesFor(
  signalId: string | undefined,
  end: string,
  holder: Holder,
  context: AdcpContext,
) {
  if (signalId === undefined) return undefined;
  const held = await activationsOf(context.db, holder, [signalId]);
  const offered = await offeredSignals(context, holder.account);
  const signal = offered.find((each) => each.signal_agent_segment_id === signalId);
  if (!signal && held.length === 0) return undefined;
  // The price of an activation that has ended must not stand for an active one.
  const agreed = held
    .sort((a, b) => Number(b.isActive) - Number(a.isActive))
    .flatMap(({ agreedPrices }) => agreedPrices)
    .sort((a, b) => Number(a.since >= end) - Number(b.since >= end));
  return [...agreed.map(({ price }) => price), ...(signal?.pricing_options ?? [])];
}

function faultOf(
  reported: Reported,
  prices: VendorPricingOption[] | undefined,
  price: VendorPricingOption | undefined,
): [field: keyof Reported | undefined, message: string] | undefined {
  const { impressions, media_spend, vendor_cost, currency, pricing_option_id } = reported;
  if (!prices) return ['signal_agent_segment_id', 'Name a signal of this agent.'];
  if (!price && (prices.length > 0 || pricing_option_id !== undefined)) {
    return ['pricing_option_id', 'Name the price at which the signal was activated.'];
  }
  if (price?.currency && price.currency !== currency)
    return ['currency', `The price is in ${price.currency}.`];
  if (impressions === undefined)
    return ['impressions', 'A signal is reported with its impressions.'];
  if (price?.model === 'percent_of_media' && media_spend === undefined) {
    return ['media_spend', 'This price is a share of the media spend, so report that.'];
  }
  if (Math.max(vendor_cost, impressions, media_spend ?? 0) > MAX_AMOUNT)
    return [undefined, 'A figure is too large.'];
  return bytesOf(reported) > MAX_RECORD_BYTES ? [undefined, 'The record is too large.'] : undefined;
}
