import { createHash } from 'node:crypto';
import { canonicalJson } from 'adcp-codegen/runtime/internal';
import {
  findTool,
  requestProposals,
  type CommercialTerms,
  type ProductPurchase,
} from '../spec/index.js';
import { brandKeyOf } from '../accounts/identity.js';
import { withoutBank } from '../accounts/view.js';
import { declaredAt } from '../base/declared.js';
import { canonicalPrice } from '../discovery/canonical.js';
import { flightOf, type Line, type MediaBuy, openLines, totalBudget } from '../model/buy.js';

/** What is agreed about a buy, exactly as it goes on the wire, since buyers hash it again. */
export function termsOf(buy: MediaBuy, more: Partial<CommercialTerms> = {}): CommercialTerms {
  const commercial_terms = {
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
  } satisfies NamesOf<CommercialTerms>;
  // AdCP 3.1 has no such terms on the wire. Its proposals keep them only for the core.
  const declared = findTool('request_proposals')
    ? declaredAt(requestProposals.response.fields, ['proposals'], { commercial_terms })
    : { commercial_terms };
  return JSON.parse(JSON.stringify(declared.commercial_terms)) as CommercialTerms;
}

/** A price, a goal and a standard have fewer fields in terms, so only the names are checked here. */
type NamesOf<Value> = { [Name in keyof Value]: unknown };

function purchaseOf(line: Line, buy: MediaBuy): NamesOf<ProductPurchase> {
  const { package: item } = line;
  const { start, end } = flightOf(line, buy);
  const { bid_price: bid_amount } = item;
  return {
    product_id: item.product_id,
    pricing_option_id: item.pricing_option_id,
    pricing: canonicalPrice(line.pricing),
    format_option_refs: item.format_option_refs,
    budget: item.budget,
    daily_budget_cap: line.dailyBudgetCap,
    impressions: item.impressions,
    start_time: start,
    end_time: end,
    pacing: item.pacing,
    bidding: line.bidding ?? (bid_amount && !buy.bidding ? { bid_amount } : undefined),
    targeting_overlay: item.targeting_overlay,
    optimization_goals: item.optimization_goals,
    agency_estimate_number: item.agency_estimate_number,
    measurement_terms: item.measurement_terms,
    performance_standards: line.performanceStandards,
    context: item.context,
    ext: item.ext,
  };
}

export function digestOf(terms: CommercialTerms): string {
  return `sha256:${createHash('sha256').update(canonicalJson(terms)).digest('base64url')}`;
}
