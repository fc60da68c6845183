import { requestProposals } from '../spec/index.js';
import { brandKeyOf } from '../accounts/identity.js';
import { availableProducts } from '../discovery/availability.js';
import { canonicalProduct } from '../discovery/canonical.js';
import { checkCriteria, withExplicitTargeting } from '../discovery/criteria.js';
import { amountIn, isWithin } from '../proposals/budget.js';
import { candidatesFor, flightFor, orderFor, planFrom } from '../proposals/plans.js';
import { productsIn, quote } from '../proposals/quote.js';
import { openDesk } from '../proposals/source.js';
import { forgetOldest, lockProposals, saveProposal } from '../proposals/store.js';

export default requestProposals.implement(async (request, context) => {
  const { account, brief, criteria: stated = {} } = request;
  checkCriteria(stated, context);
  const criteria = withExplicitTargeting(stated);
  const brand = brandKeyOf(request.brand ?? context.account!.brand);
  const desk = await openDesk(
    { account, brand, brief, criteria, opportunityId: request.opportunity?.opportunity_id },
    context,
  );

  const { budget: inBrief } = await context.services.rules.readBrief(brief);
  const { budget_range: range, pricing_currencies } = criteria.offer_filters ?? {};
  const currency =
    desk.account.currency ?? range?.currency ?? inBrief?.currency ?? pricing_currencies?.[0];
  const wish = {
    brief,
    productIds: criteria.product_ids ?? [],
    budget: amountIn(currency, inBrief) ?? range?.max,
    minBudget: range?.min,
    maxBudget: range?.max,
    currency,
  };
  const path = 'criteria.offer_filters';
  const free = await availableProducts(
    await candidatesFor(desk),
    criteria.offer_filters,
    path,
    context,
  );
  const plan = await planFrom(free, wish, desk);
  if (!plan)
    return {
      outcome: 'rejected',
      reason: 'No product meets the criteria, the targeting and the currency.',
    };
  if (
    !isWithin(
      range,
      plan.map((each) => each.budget),
    )
  )
    return { outcome: 'rejected', reason: 'These products cannot be bought within budget_range.' };
  const draft = await quote(orderFor(plan, flightFor(undefined, criteria.offer_filters)), desk);

  return context.commit(async () => {
    await lockProposals(context);
    await saveProposal(context, draft);
    await forgetOldest(context);
    return {
      outcome: 'proposed' as const,
      proposals: [{ ...draft.view, proposal_status: 'draft' as const }],
      products: productsIn([draft.view.commercial_terms], desk.offer).map(canonicalProduct),
    };
  });
});
