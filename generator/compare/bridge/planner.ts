import type { SchemaNode } from '../../model/types.js';
import { atomsOf, derive } from '../../sample/atoms.js';
import {
  allKinds,
  constantFields,
  constraintsOf,
  greatest,
  namedKeys,
} from '../../sample/constraints.js';
import { withoutFields } from '../../sample/goals.js';
import type { Comparison } from '../index.js';
import type { Finding, Pair, Step } from '../pair.js';
import { typesOf } from '../values.js';
import type { Direction, Side } from '../sides.js';
import { vocabularyOf } from '../vocabulary.js';
import { type Place, placeAfter, placeOfField } from '../places.js';
import type { PlannedDemand, PlannedSteps } from './types.js';

const nowOpen = 'now allows undeclared fields';

/** Turns the pairs that differ into steps, for requests (old to new) or for replies (new to old). */
export class Planner {
  readonly #comparison: Comparison;
  readonly #from: Side;
  readonly #to: Side;
  readonly #steps = new Map<Pair, PlannedSteps>();
  readonly #pending: [Pair, PlannedSteps][] = [];

  constructor(comparison: Comparison, direction: Direction) {
    this.#comparison = comparison;
    [this.#from, this.#to] = direction === 'request' ? ['old', 'new'] : ['new', 'old'];
  }

  /** `skipped` are the message's fields that the runtime sets for each release itself. */
  planMessage(pair: Pair, place: Place, skipped: readonly string[]): PlannedSteps {
    const root = this.#stepsOf(pair, place);
    // Breadth first, so that each pair is named after the shortest way to it.
    for (const [next, steps] of this.#pending) {
      this.#fill(next, steps, steps.place === place ? skipped : []);
    }
    this.#pending.length = 0;
    return root;
  }

  #stepsOf(pair: Pair, place: Place): PlannedSteps {
    const known = this.#steps.get(pair);
    if (known) return known;
    const target = constraintsOf(pair.atoms[this.#to]);
    const steps: PlannedSteps = {
      place,
      cases: [],
      drop: [],
      fields: new Map(),
      entries: [],
      required: [...target.required],
      minSize: Math.max(greatest(target, 'minItems'), greatest(target, 'minProperties')),
      demands: [],
    };
    this.#steps.set(pair, steps);
    this.#pending.push([pair, steps]);
    return steps;
  }

  #fill(pair: Pair, steps: PlannedSteps, skipped: readonly string[]): void {
    const { findings, inner } = this.#comparison.differencesOf(pair);
    for (const finding of findings) {
      if (this.#isDropped(finding, pair)) steps.drop.push(finding.key);
      else if (!skipped.includes(finding.key ?? '')) {
        steps.demands.push(...this.#demandsOf(finding, pair, steps.place));
      }
    }
    for (const { step, pair: next } of inner) {
      if (step.to !== 'field' || !skipped.includes(step.key)) this.#link(steps, step, pair, next);
    }
  }

  #link(steps: PlannedSteps, step: Step, pair: Pair, next: Pair): void {
    const inner = () => this.#stepsOf(next, placeAfter(steps.place, step, next));
    const [origin] = [...next.whole[this.#to], ...next.whole[this.#from]];
    if (!origin) return;
    if (step.to === 'field') steps.fields.set(step.key, inner());
    else if (step.to === 'part') steps.cases.push({ when: this.#selectorOf(next), steps: inner() });
    else if (step.to === 'entry') {
      steps.entries.push({ when: derive(origin, { allOf: step.wishes }), steps: inner() });
    } else if (step.to === 'item' && step.isRest && step.index === 0) steps.items = inner();
    else if (step.to === 'key' && this.#to === 'old') {
      steps.knownKeys = derive(origin, { allOf: next.whole.old });
    } else {
      steps.demands.push({
        schema: derive(origin, { allOf: pair.whole[this.#to] }),
        place: steps.place,
        isOption: false,
        reason:
          step.to === 'key' ? 'has other rules for its keys' : 'has other rules for its items',
      });
    }
  }

  /**
   * Whether the finding is about a field that the earlier release does not have. A reply loses it.
   * A request keeps it, unless the newest release would refuse the request for it.
   */
  #isDropped(finding: Finding, pair: Pair): finding is Finding & { key: string } {
    const { kind, key, demands } = finding;
    if (key === undefined) return false;
    const isUnknown = !vocabularyOf(pair.whole.old).mayUse(key);
    if (this.#to === 'new') return isUnknown && demands.new?.not !== undefined;
    const isNew = kind === 'field-added' || kind === 'required-field-added';
    return isNew && (isUnknown || demands.old !== undefined || this.#isOtherArms(key, pair));
  }

  /** Whether the earlier release has the field only in arms that a tag tells from this one. */
  #isOtherArms(key: string, pair: Pair): boolean {
    const arm = pair.part?.arms?.old;
    if (!arm || !this.#selectorOf(pair)?.properties || vocabularyOf([arm]).mayUse(key))
      return false;
    return ![...namedKeys(constraintsOf(atomsOf(pair.whole.old)))].includes(key);
  }

  #demandsOf(finding: Finding, pair: Pair, place: Place): PlannedDemand[] {
    const { kind, key, renamedTo, origins, message: reason } = finding;
    // The guard keeps undeclared fields out of replies, however open their schema has become.
    if (this.#to === 'old' && reason === nowOpen) return [];
    const found: PlannedDemand[] = [];
    const add = (schema: SchemaNode, key: string | undefined, renames?: string) => {
      const isOption = this.#to === 'old' && /^(enum-values|union-arm)-added$/.test(kind);
      const at = key === undefined ? place : placeOfField(place, key);
      found.push({ schema, place: at, key, renames, isOption, reason, finding });
    };
    const demand = finding.demands[this.#to];
    if (demand && this.#comparison.leads.mayLeaveTo(this.#from, finding, pair)) add(demand, key);
    if (kind === 'union-arm-added' && this.#to === 'old' && finding.given) {
      // The earlier release may accept a new form, but only by taking it for one that it knows.
      const { required } = constraintsOf(atomsOf([finding.given]));
      const unknown = [...required].filter((each) => !vocabularyOf(pair.whole.old).mayUse(each));
      if (unknown.length > 0) add(withoutFields(finding.given, unknown), undefined);
    }
    // Both releases accept a message with a renamed field, but its reader would not find it.
    const wanted = this.#to === 'old' ? key : renamedTo;
    if (renamedTo !== undefined && wanted !== undefined && origins[0]) {
      add(derive(origins[0], { required: [wanted] }), wanted, wanted === key ? renamedTo : key);
    }
    return found;
  }

  /** Tells the values of one case from the others: by its condition, or by its arm's outline. */
  #selectorOf({ part }: Pair): SchemaNode | undefined {
    const arm = part?.arms?.[this.#from];
    if (!arm) return part?.given;
    const facts = constraintsOf(atomsOf([arm]));
    const tags = constantFields(facts).map(
      ([key, values]) => [key, derive(arm, { enum: values })] as const,
    );
    const types = typesOf(facts.kinds);
    if (types.length === 0) return derive(arm, { never: true });
    return derive(arm, {
      types: facts.kinds.length < allKinds.length ? types : undefined,
      enum: facts.values,
      required: facts.required.size > 0 ? [...facts.required] : undefined,
      properties: tags.length > 0 ? new Map(tags) : undefined,
    });
  }
}
