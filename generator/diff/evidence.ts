import { compileValidator } from '../emit/validators/in-process.js';
import type { SchemaNode } from '../model/types.js';
import { derive } from '../sample/atoms.js';
import { unnamedKey } from '../sample/containers.js';
import { withField, withItem } from '../sample/goals.js';
import type { Outcome, Search } from '../sample/search.js';
import type { Comparison } from '../compare/index.js';
import { effort, type Leads, standing } from '../compare/leads.js';
import type { Pair, Step } from '../compare/pair.js';
import type { Route } from '../compare/routes.js';
import { opposite, type Side } from '../compare/sides.js';
import type { Verdict, Witness } from './types.js';
import type { Sighting } from './walk.js';

const maxAttempts = 4;

/** Whether, because of a change, there is a message that only one side accepts. */
export interface Effect {
  exists: Verdict;
  witness?: Witness;
}

/** Decides effects: true only with a witness, false only with a proof. */
export class Evidence {
  private readonly search: Search;
  private readonly leads: Leads;

  constructor(comparison: Comparison) {
    this.search = comparison.search;
    this.leads = comparison.leads;
  }

  /** Whether it is proved that the change leaves no value to `side` alone. */
  rulesOut(sightings: Sighting[], side: Side): boolean {
    return !sightings.some(({ finding, route }) =>
      this.leads.mayLeaveTo(side, finding, route.pair),
    );
  }

  effect(sightings: Sighting[], side: Side): Effect {
    let attempts = 0;
    for (const sighting of sightings) {
      const lead = this.leads.of(sighting.finding, sighting.route.pair, side);
      if (typeof lead === 'string') continue;
      const witness = this.witness(sighting, lead.goals, side);
      if (witness) return { exists: true, witness };
      if (++attempts === maxAttempts) break;
    }
    return { exists: this.rulesOut(sightings, side) ? false : 'unknown' };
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
