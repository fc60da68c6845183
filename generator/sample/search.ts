import type { Json } from '../../runtime/json.js';
import { kindOf, type Kind } from '../model/analysis/json-types.js';
import type { SchemaNode } from '../model/types.js';
import { atomsOf, join, type Atoms } from './atoms.js';
import { waysToDiffer, waysToSatisfy, type Branch } from './branches.js';
import { buildArray, buildObject } from './containers.js';
import { constraintsOf, memberOf, type Constraints } from './constraints.js';
import { numberCandidates, numbersAreExhausted } from './numbers.js';
import { satisfies } from './satisfies.js';
import { noStringFits, stringCandidates } from './strings.js';

/** A value, the proof that there is none, or neither. */
export type Outcome = { value: Json } | 'impossible' | 'undecided';

const maxDepth = 200;

/**
 * Finds small values that satisfy several schemas at once. It builds a value from the plain
 * keywords alone, and branches on a union or condition only if that value breaks it.
 */
export class Search {
  private readonly settled = new Map<string, Json | undefined>();
  private readonly underway = new Set<string>();
  /** How often values were left untried. While there are none, finding no value is a proof. */
  private gaps = 0;
  private stepsLeft = 0;
  private depth = 0;

  /** `identify` may give two schemas the same number only if they accept the same values. */
  constructor(readonly identify: (node: SchemaNode) => number) {}

  /** Gives up after trying `effort` conjunctions. */
  solve(nodes: readonly SchemaNode[], effort: number): Outcome {
    const value = this.attempt(() => this.value(nodes), effort);
    if (value !== undefined) return { value };
    return this.gaps === 0 ? 'impossible' : 'undecided';
  }

  /** Runs a piece of work that calls `value`, with a fresh allowance. */
  attempt<Result>(work: () => Result, effort: number): Result {
    this.stepsLeft = effort;
    this.gaps = 0;
    return work();
  }

  /** Records that values were left untried, so that failing to find one proves nothing. */
  markIncomplete(): undefined {
    this.gaps++;
    return undefined;
  }

  /** Solves a part of the value under way. `name` is its field's, for choosing a likely value. */
  value(nodes: readonly SchemaNode[], name = ''): Json | undefined {
    const key = `${nodes.map(this.identify).join()} ${name}`;
    if (this.settled.has(key)) return this.settled.get(key);
    if (this.underway.has(key)) return this.markIncomplete();
    this.underway.add(key);
    const gaps = this.gaps;
    const value = this.satisfy(atomsOf(nodes), new Set(), name);
    this.underway.delete(key);
    if (value !== undefined) this.gaps = gaps;
    if (this.gaps === gaps) this.settled.set(key, value);
    return value;
  }

  private satisfy(atoms: Atoms, decided: Set<SchemaNode>, name: string): Json | undefined {
    if (--this.stepsLeft < 0 || this.depth >= maxDepth) return this.markIncomplete();
    this.depth++;
    const value = this.buildAndRepair(constraintsOf(atoms), decided, name);
    this.depth--;
    return value;
  }

  private buildAndRepair(
    constraints: Constraints,
    decided: Set<SchemaNode>,
    name: string,
  ): Json | undefined {
    const isExcluded = memberOf(constraints.excludedValues);
    const values = constraints.values?.filter((value) => !isExcluded(value));
    const value = this.build({ ...constraints, values }, name);
    if (value === undefined) return undefined;
    const firstOf = (branches: Iterable<Branch>, nowDecided: Set<SchemaNode>) => {
      for (const branch of branches) {
        const found = this.satisfy(join([constraints, atomsOf(branch)]), nowDecided, name);
        if (found !== undefined) return found;
        if (this.stepsLeft < 0) return this.markIncomplete();
      }
      return undefined;
    };

    const broken = constraints.rules.find((rule) => !decided.has(rule) && !satisfies(rule, value));
    if (broken) {
      return firstOf(waysToSatisfy(broken, value, constraints, this), new Set(decided).add(broken));
    }
    const [origin] = constraints.plain;
    if (origin && isExcluded(value)) {
      return firstOf(waysToDiffer(origin, value), decided) ?? this.markIncomplete();
    }
    return value;
  }

  private build(constraints: Constraints, name: string): Json | undefined {
    const fits = (value: Json) => constraints.plain.every((atom) => satisfies(atom, value));
    if (constraints.values) return constraints.values.find(fits);
    for (const kind of constraints.kinds) {
      const value = this.buildKind(
        kind,
        constraints,
        name,
        (it) => kindOf(it) === kind && fits(it),
      );
      if (value !== undefined) return value;
    }
    return undefined;
  }

  private buildKind(
    kind: Kind,
    constraints: Constraints,
    name: string,
    fits: (value: Json) => boolean,
  ) {
    switch (kind) {
      case 'object':
        return buildObject(constraints, this);
      case 'array':
        return buildArray(constraints, this, name);
      case 'null':
        return [null].find(fits);
      case 'boolean':
        return (/^(success|valid|ok)$/.test(name) ? [true, false] : [false, true]).find(fits);
      case 'string':
        if (noStringFits(constraints)) return undefined;
        return first(stringCandidates(constraints, name), fits) ?? this.markIncomplete();
      default:
        return (
          first(numberCandidates(constraints, kind), fits) ??
          (numbersAreExhausted(constraints, kind) ? undefined : this.markIncomplete())
        );
    }
  }
}

function first<Item>(items: Iterable<Item>, fits: (item: Item) => boolean): Item | undefined {
  for (const item of items) if (fits(item)) return item;
  return undefined;
}
