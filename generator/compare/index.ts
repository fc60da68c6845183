import type { SchemaNode } from '../model/types.js';
import { InputError } from '../problems.js';
import { atomsOf, serialOf } from '../sample/atoms.js';
import { constraintsOf } from '../sample/constraints.js';
import { Search } from '../sample/search.js';
import { Fingerprints } from './fingerprint.js';
import { bySide, type Sides } from './sides.js';
import { compareEntries, compareItems } from './collections.js';
import { compareFields } from './fields.js';
import { Leads } from './leads.js';
import { type Comparing, type Finding, type Pair, type Step } from './pair.js';
import { changedRules, compareRules } from './rules.js';
import { compareArms } from './unions.js';
import { compareAnnotations, compareTypes, compareValues } from './values.js';

export interface Differences {
  findings: Finding[];
  inner: { step: Step; pair: Pair }[];
}

const maxPairs = 200_000;

/** The graph of pairs that differ, built as it is walked. Each pair is compared once. */
export class Comparison {
  readonly prints = new Fingerprints();
  readonly search = new Search(this.prints.of);
  readonly leads = new Leads(this.search);
  private readonly pairs = new Map<string, Pair>();
  private readonly differences = new Map<Pair, Differences>();

  /** Undefined if the two sides are the same all the way down. */
  pairOf(whole: Sides<SchemaNode[]>): Pair | undefined {
    if (this.prints.ofAll(whole.old) === this.prints.ofAll(whole.new)) return undefined;
    const atoms = bySide((side) => atomsOf(whole[side]));
    const key = [atoms.old, atoms.new]
      .map(({ plain, rules }) => [...plain, ...rules].map(serialOf).join())
      .join(' ');
    let pair = this.pairs.get(key);
    if (!pair) this.pairs.set(key, (pair = { whole, atoms }));
    return pair;
  }

  differencesOf(pair: Pair): Differences {
    let differences = this.differences.get(pair);
    if (!differences) this.differences.set(pair, (differences = this.compare(pair)));
    if (this.differences.size > maxPairs) {
      throw new InputError(
        `error: These versions combine their schemas in over ${maxPairs} ways that differ, too many to compare. Limit the "tools" in the config.`,
      );
    }
    return differences;
  }

  private compare(pair: Pair): Differences {
    const differences: Differences = { findings: [], inner: [] };
    const { findings, inner } = differences;
    compareAll({
      pair,
      constraints: bySide((side) => constraintsOf(pair.atoms[side])),
      prints: this.prints,
      search: this.search,
      report: (finding) => findings.push(finding),
      descend: (step, schemas) => {
        const next = this.pairOf(schemas);
        if (next) inner.push({ step, pair: next });
      },
      split: (atoms, part) => {
        const next = { whole: pair.whole, atoms, part: { ...part, of: pair } };
        inner.push({ step: { to: 'part' }, pair: next });
      },
    });
    return differences;
  }
}

function compareAll(comparing: Comparing): void {
  const rules = changedRules(comparing);
  if (compareArms(comparing, rules)) return;
  compareAnnotations(comparing);
  const sharedKinds = compareTypes(comparing);
  if (sharedKinds.length === 0) return;
  compareValues(comparing);
  if (sharedKinds.includes('object')) {
    compareFields(comparing);
    compareEntries(comparing);
  }
  if (sharedKinds.includes('array')) compareItems(comparing);
  compareRules(comparing, rules);
}
