import type {
  DemographicAgeRange,
  DemographicTargetingResolution,
  Targeting,
} from '../spec/index.js';
import type { TargetingTerms } from '../model/proposal.js';

type Ages = DemographicAgeRange;

const lowest = (ages: Ages) => ages.min ?? 0;
const highest = (ages: Ages) => ages.max ?? Infinity;

/** How the product would reach exactly these people, if it can. */
export function resolveAges(
  requested: NonNullable<Targeting['demographics']>,
  terms: TargetingTerms,
): DemographicTargetingResolution | undefined {
  const { min, max, include_unknown } = requested.age;
  const age = { min, max, include_unknown } as Ages;
  // The seller cannot vouch for how an age was determined.
  if ('accepted_bases' in requested.age) return undefined;
  const execution = executionOf(age, terms);
  return execution && { requested: { age }, applied: { age }, equivalent: true, execution };
}

function executionOf(
  ages: Ages,
  terms: TargetingTerms,
): DemographicTargetingResolution['execution'] | undefined {
  const offered = terms.demographic_targeting?.age;
  if (!offered) return { type: 'continuous_bounds' };
  if (offered.unknown_handling === (ages.include_unknown ? 'always_excluded' : 'always_included'))
    return undefined;

  const takes = (bound: number | undefined, mayBeOpen = false) =>
    bound === undefined
      ? mayBeOpen
      : bound >= (offered.min_supported_age ?? 0) &&
        bound <= (offered.max_supported_age ?? Infinity);
  const isContinuous =
    offered.execution_modes.includes('continuous_bounds') &&
    takes(ages.min, offered.supports_unbounded_min) &&
    takes(ages.max, offered.supports_unbounded_max);
  if (isContinuous) return { type: 'continuous_bounds' };

  const run = intervalsWithin(ages, terms);
  const isExact =
    run.length > 0 &&
    lowest(run[0]!.age) === lowest(ages) &&
    highest(run.at(-1)!.age) === highest(ages);
  return isExact
    ? { type: 'enumerated_intervals', interval_ids: run.map((each) => each.interval_id) }
    : undefined;
}

/** The part of a range that the product's fixed age groups cover. */
export function agesWithin(ages: Ages, terms: TargetingTerms): Ages | undefined {
  const run = intervalsWithin(ages, terms);
  if (run.length === 0) return undefined;
  return {
    min: run[0]!.age.min,
    max: run.at(-1)!.age.max,
    include_unknown: ages.include_unknown,
  } as Ages;
}

/** From the youngest group inside the range, up to the first gap. */
function intervalsWithin(ages: Ages, { demographic_targeting }: TargetingTerms) {
  const inside = (demographic_targeting?.age.intervals ?? [])
    .filter(({ age }) => lowest(age) >= lowest(ages) && highest(age) <= highest(ages))
    .sort((a, b) => lowest(a.age) - lowest(b.age));
  const gap = inside.findIndex(
    ({ age }, index) => index > 0 && lowest(age) !== highest(inside[index - 1]!.age) + 1,
  );
  return gap < 0 ? inside : inside.slice(0, gap);
}
