import type { CommercialTerms, ProductChangeMap } from '../spec/index.js';

import { catalogueIdOf } from '../base/ids.js';
import type { Revision } from '../model/proposal.js';
import type { Constraints } from './plans.js';

type Tests = {
  [Key in keyof Constraints]-?: (
    wanted: NonNullable<Constraints[Key]>,
    terms: CommercialTerms,
  ) => boolean;
};

type UnmetChanges = { unsatisfied_product_changes: ProductChangeMap };
type Shortfall = UnmetChanges | ({ unsatisfied_constraints: string[] } & Partial<UnmetChanges>);

const TESTS: Tests = {
  total_budget: ({ min = 0, max = Infinity, currency }, { total_budget: total }) =>
    total?.currency === currency && total.amount >= min && total.amount <= max,
  cpm: ({ max, currency }, { purchases }) =>
    purchases.every(
      ({ pricing }) =>
        ['cpm', 'vcpm'].includes(pricing.pricing_model) &&
        pricing.currency === currency &&
        (pricing.fixed_price ?? Infinity) <= max,
    ),
  impressions: ({ min }, { purchases }) =>
    purchases.every((each) => each.impressions !== undefined) &&
    purchases.reduce((total, each) => total + each.impressions!, 0) >= min,
  flight: ({ start_no_later_than: start, end_no_earlier_than: end }, terms) =>
    (!start || Date.parse(terms.start_time) <= Date.parse(start)) &&
    (!end || Date.parse(terms.end_time) >= Date.parse(end)),
};

/** What a refinement demands and not all of these terms give. With no terms, that is everything. */
export function shortfallOf(
  { constraints = {}, product_changes = {} }: Revision,
  drafts: CommercialTerms[],
): Shortfall | undefined {
  const holds = (test: (terms: CommercialTerms) => boolean) =>
    drafts.length > 0 && drafts.every(test);
  const keys = (Object.keys(constraints) as (keyof Tests)[]).filter(
    (key) =>
      !Object.hasOwn(TESTS, key) || !holds((terms) => TESTS[key](constraints[key] as never, terms)),
  );
  const changes = Object.entries(product_changes).filter(
    ([id, action]) =>
      !holds(
        ({ purchases }) =>
          purchases.some((each) => catalogueIdOf(each.product_id) === catalogueIdOf(id)) ===
          (action === 'include'),
      ),
  );
  const unmetChanges =
    changes.length > 0 ? { unsatisfied_product_changes: Object.fromEntries(changes) } : undefined;
  return keys.length > 0 ? { unsatisfied_constraints: keys, ...unmetChanges } : unmetChanges;
}

export function productChangesOf({ product_changes = {} }: Revision) {
  const idsTo = (action: string) =>
    Object.entries(product_changes).flatMap(([id, each]) =>
      each === action ? catalogueIdOf(id) : [],
    );
  return { included: idsTo('include'), omitted: idsTo('omit') };
}
