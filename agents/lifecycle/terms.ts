import { createHash } from 'node:crypto';
import { canonicalJson } from 'adcp-codegen/runtime';
import { requestProposals, type CommercialTerms } from '../spec/index.js';
import { brandKeyOf } from '../accounts/identity.js';
import { withoutBank } from '../accounts/view.js';
import { declaredAt } from '../base/declared.js';
import { canonicalPrice } from '../discovery/canonical.js';
import { flightOf, type Line, type MediaBuy, openLines, totalBudget } from '../model/buy.js';

/** What is agreed about a buy, exactly as it goes on the wire, since buyers hash it again. */
export function termsOf(buy: MediaBuy, more: Partial<CommercialTerms> = {}): CommercialTerms {
  return onTheWire({
    brand: brandKeyOf(buy.brand),
    advertiser_industry: buy.advertiserIndustry,
    purchases: openLines(buy).map((line) => purchaseOf(line, buy)),
    start_time: buy.flight.start,
    end_time: buy.flight.end,
    total_budget: { amount: totalBudget(buy), currency: buy.currency },
    daily_budget_cap: buy.dailyBudgetCap,
    budget_cap_timezone: buy.budgetCapTimezone,
    pacing: buy.pacing,
    bidding: buy.bidding,
    invoice_recipient: withoutBank(buy.invoiceRecipient),
    purchase_order_ref: buy.poNumber || undefined,
    agency_estimate_number: buy.agencyEstimateNumber,
    ...more,
  });
}

/** Drops the fields that the spec's terms do not have, such as a package's creatives. */
function onTheWire(commercial_terms: object): CommercialTerms {
  const declared = declaredAt(requestProposals.response.fields, ['proposals'], {
    commercial_terms,
  });
  return JSON.parse(JSON.stringify(declared.commercial_terms)) as CommercialTerms;
}

function purchaseOf(line: Line, buy: MediaBuy): object {
  const { start, end } = flightOf(line, buy);
  const { bid_price: bid_amount } = line.package;
  return {
    ...line.package,
    pricing: canonicalPrice(line.pricing),
    start_time: start,
    end_time: end,
    daily_budget_cap: line.dailyBudgetCap,
    bidding: line.bidding ?? (bid_amount && !buy.bidding ? { bid_amount } : undefined),
    performance_standards: line.performanceStandards,
  };
}

export function digestOf(terms: CommercialTerms): string {
  return `sha256:${createHash('sha256').update(canonicalJson(terms)).digest('base64url')}`;
}
