import type { AdcpContext } from 'adcp-codegen/runtime';
import { refineProposals, type ProposalRefinement } from '../spec/index.js';
import { refuse, refuseMoreThan } from '../base/errors.js';
import { bytesOf, limits, ReadBudget } from '../base/limits.js';
import { canonicalProduct } from '../discovery/canonical.js';
import { checkCriteria, withExplicitTargeting } from '../discovery/criteria.js';
import type { Proposal } from '../model/proposal.js';
import { fieldOf, finalize, holdRefusals } from '../proposals/finalize.js';
import { productsIn } from '../proposals/quote.js';
import { revise } from '../proposals/revise.js';
import { openSource, type Source } from '../proposals/source.js';
import { addProposals, changeProposals } from '../proposals/store.js';

export default refineProposals.implement(async ({ refinements }, context) => {
  const budget = new ReadBudget();
  const sources: Source[] = [];
  for (const [index, refinement] of refinements.entries()) {
    checkRefinement(refinement, `refinements[${index}]`, context);
    const { proposal_id: id } = refinement;
    if (sources.some((each) => each.id === id))
      refuse('INVALID_REQUEST', 'Name each proposal once.', fieldOf(index));
    budget.check('refinements');
    const source = await openSource(id, fieldOf(index), context);
    budget.spend(bytesOf([source.proposal, source.desk.buy]));
    sources.push(source);
  }

  // The spec lets a call finalize only if all of its entries do.
  if (refinements[0]!.action === 'finalize') {
    const trials = await holdRefusals(sources);
    const drafts = sources.map((each) => [each.proposal!]);
    return context.commit(async () => ({
      results: await changeProposals(context, () => finalize(sources, trials, context)),
      products: productsOf(sources, drafts),
    }));
  }

  const revisions: Awaited<ReturnType<typeof revise>>[] = [];
  for (const [index, source] of sources.entries()) {
    budget.check('refinements');
    const { criteria: stated, ...rest } = refinements[index]!;
    const criteria = stated && withExplicitTargeting(stated, `refinements[${index}].criteria`);
    revisions.push(await revise({ ...rest, criteria }, source));
    budget.spend(bytesOf(revisions[index]!.drafts));
  }
  const drafts = revisions.map((each) => each.drafts);
  return context.commit(async () => {
    await addProposals(context, drafts.flat());
    return { results: revisions.map((each) => each.result), products: productsOf(sources, drafts) };
  });
});

function checkRefinement(refinement: ProposalRefinement, path: string, context: AdcpContext): void {
  if (refinement.criteria) checkCriteria(refinement.criteria, context, `${path}.criteria`);
  refuseMoreThan(
    limits.maxFilterValues,
    Object.keys(refinement.product_changes ?? {}).length,
    `${path}.product_changes`,
  );
  const { min = 0, max = Infinity } = refinement.constraints?.total_budget ?? {};
  if (min > max)
    refuse('VALIDATION_ERROR', 'min is above max.', `${path}.constraints.total_budget`);
}

/** Each product that these proposals sell, once. */
function productsOf(sources: Source[], proposals: Proposal[][]) {
  const products = sources.flatMap(({ desk }, index) =>
    productsIn(
      proposals[index]!.map((each) => each.view.commercial_terms),
      desk.offer,
    ),
  );
  return [...new Map(products.map((each) => [each.product_id, each])).values()].map(
    canonicalProduct,
  );
}
