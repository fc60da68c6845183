import { catalogueIdOf } from '../base/ids.js';
import { refusalOf, refuse } from '../base/errors.js';
import type { Commitment, Proposal, Wish, Revision } from '../model/proposal.js';
import { amendmentFor } from './amend.js';
import { amountIn, boundsOf, isWithin } from './budget.js';
import { productChangesOf, shortfallOf } from './constraints.js';
import { candidatesFor, checkIncluded, flightFor, orderFor, planFrom } from './plans.js';
import { type Desk, quote } from './quote.js';
import type { Source } from './source.js';

/** New drafts, which are not stored yet, and the result that tells how far they meet the ask. */
export async function revise(refinement: Revision, source: Source) {
  const { id: source_proposal_id } = source;
  const { criteria, ask, alternatives } = refinement;
  const { negotiation } = source.desk;
  const desk = {
    ...source.desk,
    negotiation: { ...negotiation, criteria: { ...negotiation.criteria, ...criteria } },
  };

  const drafts: Proposal[] = [];
  const refusal = await refusalOf(async () => {
    for (const commitment of await commitmentsFor(refinement, source.proposal, desk)) {
      const draft = await quote(commitment, desk, source_proposal_id);
      drafts.push({ ...draft, asked: desk.buy && onTopOf(source.proposal, refinement) });
    }
  });

  const proposals = drafts.map((each) => ({
    ...each.view,
    proposal_status: 'draft' as const,
    parent_proposal_id: source_proposal_id,
  }));
  const unmet = shortfallOf(
    refinement,
    proposals.map((each) => each.commercial_terms),
  );
  const why = unmet && {
    reason_code: 'constraint_unsatisfiable' as const,
    reason: refusal ?? 'The products on offer do not allow it.',
    ...unmet,
  };
  if (drafts.length === 0) {
    const declined = {
      reason_code: 'commercially_declined' as const,
      reason: refusal ?? 'No product meets the criteria.',
    };
    return {
      drafts,
      result: { source_proposal_id, outcome: 'unable' as const, ...(why ?? declined) },
    };
  }

  const tooFew = drafts.length < (alternatives?.count ?? 1) && {
    reason_code: 'alternatives_unavailable' as const,
    reason: 'There are no more products to choose from.',
  };
  const unread = ask !== undefined &&
    refinement.change_kind !== 'cancellation' && {
      reason_code: 'uninterpreted' as const,
      reason: 'The ask was not applied. Use constraints, product_changes or criteria.',
    };
  const shortfall = why ?? (tooFew || unread);
  const result = shortfall
    ? { source_proposal_id, outcome: 'partial' as const, proposals, ...shortfall }
    : { source_proposal_id, outcome: 'revised' as const, proposals };
  return { drafts, result };
}

async function commitmentsFor(
  refinement: Revision,
  old: Proposal | undefined,
  desk: Desk,
): Promise<Commitment[]> {
  if (desk.buy) return [await amendmentFor(onTopOf(old, refinement), desk.buy, desk)];
  if (refinement.change_kind === 'cancellation')
    refuse('INVALID_STATE', 'There is no buy to cancel. Decline the proposal.');

  const { constraints = {}, criteria, alternatives } = refinement;
  const terms = old!.view.commercial_terms;
  const { included, omitted } = productChangesOf(refinement);
  await checkIncluded(refinement, desk);
  const isOpen = (id: string) => !omitted.includes(id) && !included.includes(id);
  const listed = (await candidatesFor(desk))
    .map((each) => catalogueIdOf(each.product_id))
    .filter(isOpen);

  // The old products stay, unless new criteria rule them out. The next best then stand in.
  const had = terms.purchases.map((each) => each.product_id).filter(isOpen);
  const kept = criteria?.product_ids
    ? listed
    : criteria
      ? had.filter((id) => listed.includes(id))
      : had;
  const spare = listed.filter((id) => !kept.includes(id));
  const base = kept.length + included.length > 0 ? kept : spare.splice(0, 1);
  const mixes = [
    base,
    ...spare.slice(0, (alternatives?.count ?? 1) - 1).map((id) => [...base.slice(0, -1), id]),
  ];

  const range = desk.negotiation.criteria.offer_filters?.budget_range;
  const bounds = boundsOf(range, constraints.total_budget);
  const { currency } =
    range ?? constraints.total_budget ?? constraints.cpm ?? terms.total_budget ?? {};
  const wish: Omit<Wish, 'productIds' | 'flight'> = {
    brief: desk.negotiation.brief,
    budget: amountIn(currency, terms.total_budget),
    minBudget: bounds.min,
    maxBudget: bounds.max,
    currency,
    maxCpm: constraints.cpm?.max,
    minImpressions: constraints.impressions?.min,
  };
  const flight = flightFor(terms, criteria?.offer_filters, constraints.flight);
  const commitments = [];
  for (const productIds of mixes.map((mix) => [...included, ...mix])) {
    if (productIds.length === 0) continue;
    const products = await candidatesFor(desk, productIds);
    const plan = await planFrom(products, { ...wish, productIds }, desk, flight);
    if (!plan || !isWithin(range, plan)) continue;
    // A mix that lost a product could repeat another.
    if (commitments.length === 0 || plan.length === productIds.length)
      commitments.push(orderFor(plan, flight));
  }
  return commitments;
}

/** A change is always worked out from the buy as it is, so a second round repeats the first. */
function onTopOf(old: Proposal | undefined, refinement: Revision): Revision {
  const { asked } = old ?? {};
  if (!asked || asked.change_kind === 'cancellation' || refinement.change_kind === 'cancellation')
    return refinement;
  return {
    ...refinement,
    constraints: { ...asked.constraints, ...refinement.constraints },
    product_changes: { ...asked.product_changes, ...refinement.product_changes },
    criteria: { ...asked.criteria, ...refinement.criteria },
  };
}
