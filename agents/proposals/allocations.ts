import { isSameBrand } from '../accounts/identity.js';
import { refuse, refuseAny } from '../base/errors.js';
import { splitMoney } from '../base/money.js';
import { toUtc } from '../base/time.js';
import { checkAmount } from '../buys/prices.js';
import type { PlannedOrder } from '../buys/place.js';
import type { BuyerCall } from '../model/order.js';
import type { Commitment, Proposal } from '../model/proposal.js';
import type { CreateMediaBuyRequest, GetProductsResponse } from '../spec/index.js';
import { acceptable, askedStart, planAcceptance } from './accept.js';
import { impressionsFor } from './draft.js';
import { checkPricesHold } from './finalize.js';
import { startOf } from './quote.js';
import { getProposal } from './store.js';

/*
 * A proposal of `get_products` is an allocation: shares of a budget. It keeps one id from draft to
 * hold, and the order that takes it up names the total and the flight.
 */

declare module '../model/proposal.js' {
  interface Proposal {
    /** For an allocation: its products' ids as the buyer saw them, one for each package. */
    allocated?: string[];
  }
}

declare module '../model/buy.js' {
  interface MediaBuy {
    ioAcceptance?: CreateMediaBuyRequest['io_acceptance'];
  }
}

type View = NonNullable<GetProductsResponse['proposals']>[number];

const orderIdOf = ({ view }: Proposal) => view.proposal_id.replace('prop_', 'io_');

const budgetsOf = ({ order }: Commitment) => order!.packages.map(({ budget }) => budget ?? 0);

export function allocationView(proposal: Proposal): View {
  const { view, commitment, allocated = [], brand } = proposal;
  const { packages, start_time, end_time } = commitment.order!;
  const total_budget = view.commercial_terms.total_budget!;
  // Percentages have two decimals, as dollars do, and must add up to 100.
  const shares = splitMoney(100, budgetsOf(commitment), 'USD');
  const terms = {
    advertiser: brand.domain,
    total_budget,
    flight_start: start_time === 'asap' ? proposal.heldFrom : start_time,
    flight_end: end_time,
  };
  const shown = {
    proposal_id: view.proposal_id,
    name: view.name,
    description: view.description,
    expires_at: view.expires_at,
    allocations: packages.map(({ pricing_option_id }, index) => ({
      product_id: allocated[index]!,
      pricing_option_id,
      allocation_percentage: shares[index]!,
      start_time: terms.flight_start,
      end_time,
    })),
    total_budget_guidance: { recommended: total_budget.amount, currency: total_budget.currency },
  };
  if (view.proposal_status === 'draft') return { ...shown, proposal_status: 'draft' };
  const insertion_order = { io_id: orderIdOf(proposal), requires_signature: false, terms };
  return { ...shown, proposal_status: 'committed', insertion_order };
}

/** The order that takes up an allocation, if the request names one. */
export async function planAllocation(
  request: CreateMediaBuyRequest,
  call: BuyerCall,
): Promise<PlannedOrder | undefined> {
  const { proposal_id, io_acceptance } = request;
  const field = 'proposal_id';
  const stored =
    proposal_id === undefined ? undefined : await getProposal(call, proposal_id, field);
  if (stored?.state === 'accepted') return undefined;
  if (!stored?.proposal.allocated) {
    refuseAny(request, ['io_acceptance']);
    return undefined;
  }
  if (stored.state === 'draft') {
    const message = 'Finalize it first, with get_products and the action "finalize".';
    refuse('PROPOSAL_NOT_COMMITTED', message, field);
  }
  const held = await acceptable({ proposal_id: stored.proposal.view.proposal_id }, call);
  refuseAny(request, ['packages', 'bidding', 'pacing']);
  if (!isSameBrand(request.brand, held.brand)) {
    refuse('TERMS_REJECTED', 'The proposal is for another brand.', 'brand');
  }
  if (io_acceptance && io_acceptance.io_id !== orderIdOf(held)) {
    refuse(
      'INVALID_REQUEST',
      'This is not the insertion order of the proposal.',
      'io_acceptance.io_id',
    );
  }
  const planned = await planAcceptance(await fittedTo(held, request, call), request, call);
  // Such a buyer has no way to ask for a requote, so its changes are judged as any buy's are.
  planned.buy.accepted = undefined;
  planned.buy.ioAcceptance = io_acceptance;
  return planned;
}

/** The hold fixes prices for its own total and flight. To take more is a sale at today's. */
async function fittedTo(
  held: Proposal,
  request: CreateMediaBuyRequest,
  call: BuyerCall,
): Promise<Proposal> {
  const { commitment, view } = held;
  const order = commitment.order!;
  const agreed = view.commercial_terms.total_budget!;
  const { amount, currency } = request.total_budget ?? agreed;
  if (currency !== agreed.currency) {
    refuse('TERMS_REJECTED', `The proposal is in ${agreed.currency}.`, 'total_budget.currency');
  }
  checkAmount(amount, currency, 'total_budget.amount');
  const start_time = askedStart(request);
  const end_time = toUtc(request.end_time, 'end_time');
  const [start, heldStart] = [startOf({ start_time }), startOf(order)];
  const isEarlier = heldStart !== 'asap' && (start === 'asap' || start < heldStart);
  if (isEarlier || end_time > order.end_time || amount > agreed.amount)
    checkPricesHold(held, { offer: await call.services.rules.offerFor(call), call });

  const budgets = splitMoney(amount, budgetsOf(commitment), currency);
  const packages = order.packages.map((item, index) => {
    const budget = budgets[index]!;
    if (amount === agreed.amount) return item;
    const { pricing } = commitment.prices[index]!;
    return { ...item, budget, impressions: item.impressions && impressionsFor(budget, pricing) };
  });
  return {
    ...held,
    commitment: { prices: commitment.prices, order: { start_time, end_time, packages } },
  };
}
