import { compileValidator } from '../emit/validators/in-process.js';
import type { SchemaNode } from '../model/types.js';
import { derive, negate } from '../sample/atoms.js';
import { unnamedKey } from '../sample/containers.js';
import { withField, withItem } from '../sample/goals.js';
import { satisfies } from '../sample/satisfies.js';
import type { Outcome, Search } from '../sample/search.js';
import type { Finding, Pair, Step } from './compare/pair.js';
import { opposite, type Side, type Sides, type Verdict, type Witness } from './types.js';
import { vocabularyOf } from './vocabulary.js';
import type { Route, Sighting } from './walk.js';

const effort = 400;
const maxBans = 12;
const maxAttempts = 4;

/** Whether, because of a change, there is a message that only one side accepts. */
export interface Effect {
  exists: Verdict;
  witness?: Witness;
}

/** The schemas that a value must fit to show a finding, if any value does. */
type Lead = { goals: SchemaNode[] } | 'impossible' | 'undecided';

/** Decides effects: true only with a witness, false only with a proof. */
export class Evidence {
  private readonly leads: Sides<Map<Finding, Lead>> = { old: new Map(), new: new Map() };

  constructor(private readonly search: Search) {}

  /** Whether it is proved that the change leaves no value to `side` alone. */
  rulesOut(sightings: Sighting[], side: Side): boolean {
    return !sightings.some(({ finding, route }) => this.mayLeaveTo(side, finding, route.pair));
  }

  /** Whether, for all that can be proved, the finding leaves some value to `side` alone. */
  mayLeaveTo(side: Side, finding: Finding, pair: Pair): boolean {
    return this.leadOf(finding, pair, side) !== 'impossible';
  }

  effect(sightings: Sighting[], side: Side): Effect {
    let attempts = 0;
    for (const sighting of sightings) {
      const lead = this.leadOf(sighting.finding, sighting.route.pair, side);
      if (typeof lead === 'string') continue;
      const witness = this.witness(sighting, lead.goals, side);
      if (witness) return { exists: true, witness };
      if (++attempts === maxAttempts) break;
    }
    return { exists: this.rulesOut(sightings, side) ? false : 'unknown' };
  }

  private leadOf(finding: Finding, pair: Pair, side: Side): Lead {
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

  private witness({ message, route }: Sighting, goals: SchemaNode[], side: Side) {
    const atRoot = this.liftToRoot(route, goals, side);
    if (!atRoot) return undefined;
    const { roots, wishes, of } = message;
    let outcome: Outcome = this.search.solve([roots[side], ...atRoot, ...wishes[side]], effort);
    if (typeof outcome === 'string' && wishes[side].length > 0) {
      outcome = this.search.solve([roots[side], ...atRoot], effort);
    }
    if (typeof outcome === 'string') return undefined;
    const payload = outcome.value;
    const accepts = (version: Side) => compileValidator(roots[version]).is(payload);
    const holds = accepts(side) && !accepts(opposite(side));
    return holds ? { of, acceptedBy: side, payload } : undefined;
  }

  /** Turns goals for the value at the end of a route into goals for the message around it. */
  private liftToRoot({ from }: Route, goals: SchemaNode[], side: Side): SchemaNode[] | undefined {
    if (!from) return goals;
    const { route, step } = from;
    if (step.to === 'part') return this.liftToRoot(route, goals, side);
    const goal =
      goals[0] && this.goalAround(route.pair, step, derive(goals[0], { allOf: goals }), side);
    return goal && this.liftToRoot(route, [goal, ...standing(route.pair, side)], side);
  }

  private goalAround(
    pair: Pair,
    step: Exclude<Step, { to: 'part' }>,
    inner: SchemaNode,
    side: Side,
  ) {
    if (step.to === 'field') return withField(step.key, inner);
    if (step.to === 'item') return withItem(step.index, inner);
    const wishes = step.to === 'key' ? [inner] : step.wishes;
    const key = this.search.attempt(
      () => unnamedKey(pair.atoms[side], this.search, wishes),
      effort,
    );
    if (key === undefined) return undefined;
    return withField(key, step.to === 'key' ? derive(inner, {}) : inner);
  }
}

/** What it takes to be this side's value of the pair. */
function standing(pair: Pair, side: Side): SchemaNode[] {
  const { plain, rules } = pair.atoms[side];
  if (!pair.part) return pair.whole[side];
  const schemas = [...plain, ...rules, ...pair.whole[side]];
  for (let part: Pair['part'] = pair.part; part; part = part.of.part) {
    if (part.given) schemas.push(part.given);
  }
  return schemas;
}
