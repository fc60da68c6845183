import type { Evidence } from './evidence.js';
import type { Change, Verdict } from './types.js';
import type { SchemaKind } from '../compare/pair.js';
import type { Sighting } from './walk.js';

export type Judgement = Pick<Change, 'breaking' | 'breaks' | 'witnesses'>;

export function worst(...verdicts: Verdict[]): Verdict {
  return verdicts.includes(true) || (verdicts.includes('unknown') && 'unknown');
}

/** These matter even if both versions accept the same payloads. */
const alwaysTold = new Set<SchemaKind>([
  'field-added',
  'required-field-added',
  'field-removed',
  'field-renamed',
  'deprecated',
  'default-changed',
]);

/** A request that widens in one of these ways reaches handlers with a wider TypeScript type. */
const widensType = new Set<SchemaKind>([
  'made-optional',
  'type-changed',
  'enum-values-added',
  'union-arm-added',
  'union-changed',
  'rule-changed',
]);

/** Whom a change breaks. Undefined if it is proved to be a rewording. */
export function judge(first: Sighting, all: Sighting[], evidence: Evidence): Judgement | undefined {
  const { kind } = first.finding;
  const isRemoval = kind === 'field-removed' || kind === 'field-renamed';
  // The other party goes on counting on a removed field or an old default, and no validator tells.
  const silent: Verdict = (isRemoval || kind === 'default-changed') && 'unknown';
  const narrowing = evidence.effect(all, 'old');
  if (narrowing.exists === false && !alwaysTold.has(kind) && evidence.rulesOut(all, 'new')) {
    return undefined;
  }

  if (first.message.direction === 'request') {
    const buyers = worst(narrowing.exists, silent);
    const isWider = widensType.has(kind) && !evidence.rulesOut(all, 'new');
    const handlers = worst(silent, isWider && 'unknown');
    const witnesses = narrowing.witness ? [narrowing.witness] : [];
    return { breaking: buyers, breaks: { buyers, handlers }, witnesses };
  }

  const widening = evidence.effect(all, 'new');
  // Whether a buyer survives an enum value that it has never seen is up to that buyer.
  const isNewValue = kind === 'enum-values-added' && widening.exists !== false;
  const buyers = isNewValue ? 'unknown' : worst(widening.exists, silent);
  // A handler may not write an undeclared field, whatever the schema lets through.
  const isSupplied =
    (kind === 'required-field-added' || kind === 'made-required') &&
    all.every(({ message, path }) => message.setsStatus && path === 'status');
  const handlers = isRemoval || (!isSupplied && narrowing.exists);
  const witnesses = [widening.witness, isSupplied ? undefined : narrowing.witness].filter(
    (it) => it !== undefined,
  );
  return { breaking: worst(buyers, handlers), breaks: { buyers, handlers }, witnesses };
}
