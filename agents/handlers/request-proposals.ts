import { requestProposals } from '../spec/index.js';
import { brandKeyOf } from '../accounts/identity.js';
import { availableProducts } from '../discovery/availability.js';
import { canonicalProduct } from '../discovery/canonical.js';
import { checkCriteria, withExplicitTargeting } from '../discovery/criteria.js';
import { isWithin } from '../proposals/budget.js';
import { candidatesFor, flightFor, moneyWished, orderFor, planFrom } from '../proposals/plans.js';
import { productsIn, quote } from '../proposals/quote.js';
import { openDesk } from '../proposals/source.js';
import { addProposals } from '../proposals/store.js';

export default requestProposals.implement(async (request, context) => {
  const { account, brief, criteria: stated = {} } = request;
  checkCriteria(stated, context);
  const criteria = withExplicitTargeting(stated);
  const brand = brandKeyOf(request.brand ?? context.account!.brand);
  const desk = await openDesk(
    { account, brand, brief, criteria, opportunityId: request.opportunity?.opportunity_id },
    context,
  );

  const { offer_filters: filters, product_ids: productIds = [] } = criteria;
  const wish = { brief, productIds, ...(await moneyWished(brief, filters, desk)) };
  const candidates = await candidatesFor(desk);
  const free = await availableProducts(candidates, filters, 'criteria.offer_filters', context);
  const plan = await planFrom(free, wish, desk);
  if (!plan)
    return {
      outcome: 'rejected',
      reason: 'No product meets the criteria, the targeting and the currency.',
    };
  if (!isWithin(filters?.budget_range, plan))
    return { outcome: 'rejected', reason: 'These products cannot be bought within budget_range.' };
  const draft = await quote(orderFor(plan, flightFor(undefined, filters)), desk);

  return context.commit(async () => {
    await addProposals(context, [draft]);
    return {
      outcome: 'proposed' as const,
      proposals: [{ ...draft.view, proposal_status: 'draft' as const }],
      products: productsIn([draft.view.commercial_terms], desk.offer).map(canonicalProduct),
    };
  });
});
