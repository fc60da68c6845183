import type { SchemaNode } from '../model/types.js';
import { derive, negate } from '../sample/atoms.js';
import { satisfies } from '../sample/satisfies.js';
import type { Search } from '../sample/search.js';
import type { Finding, Pair } from './pair.js';
import { opposite, type Side, type Sides } from './sides.js';
import { vocabularyOf } from './vocabulary.js';

export const effort = 400;
const maxBans = 12;

/** The schemas that a value must fit to show a finding, if any value does. */
type Lead = { goals: SchemaNode[] } | 'impossible' | 'undecided';

/** Searches for a value that, because of a finding, only one side accepts. */
export class Leads {
  private readonly leads: Sides<Map<Finding, Lead>> = { old: new Map(), new: new Map() };

  constructor(private readonly search: Search) {}

  /** Whether, for all that can be proved, the finding leaves some value to `side` alone. */
  mayLeaveTo(side: Side, finding: Finding, pair: Pair): boolean {
    return this.of(finding, pair, side) !== 'impossible';
  }

  of(finding: Finding, pair: Pair, side: Side): Lead {
    let lead = this.leads[side].get(finding);
    if (!lead) this.leads[side].set(finding, (lead = this.findLead(finding, pair, side)));
    return lead;
  }

  private findLead({ demands, given }: Finding, pair: Pair, side: Side): Lead {
    const demand = demands[opposite(side)];
    if (!demand) return 'impossible';
    const goals = [...(given ? [given] : []), negate(demand), ...standing(pair, side)];
    const own = vocabularyOf(pair.whole[side]);
    const others = pair.whole[opposite(side)];
    const other = vocabularyOf(others);
    for (let bans = 0; bans <= maxBans; bans++) {
      const outcome = this.search.solve(goals, effort);
      if (typeof outcome === 'string') return outcome;
      const ban = own.banOnMisuse(outcome.value, other);
      // What one arm rejects, another may take in.
      const isTaken = pair.part && others.every((node) => satisfies(node, outcome.value));
      if (!ban && !isTaken) return { goals };
      goals.push(ban ?? negate(derive(demand, { allOf: others })));
    }
    return 'undecided';
  }
}

/** The schemas that one side's value must fit for the pair to apply to it. */
export function standing(pair: Pair, side: Side): SchemaNode[] {
  const { plain, rules } = pair.atoms[side];
  if (!pair.part) return pair.whole[side];
  const schemas = [...plain, ...rules, ...pair.whole[side]];
  for (let part: Pair['part'] = pair.part; part; part = part.of.part) {
    if (part.given) schemas.push(part.given);
  }
  return schemas;
}
