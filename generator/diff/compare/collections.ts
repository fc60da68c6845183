import type { Pattern, SchemaNode } from '../../model/types.js';
import { derive, exclusion } from '../../sample/atoms.js';
import { itemSchemas, namedKeys, prefixLength, type Facts } from '../../sample/facts.js';
import { bySide, sides } from '../types.js';
import { originsOf, type Comparing } from './pair.js';

export function compareItems({ facts, descend }: Comparing): void {
  const length = Math.max(prefixLength(facts.old), prefixLength(facts.new));
  for (let index = 0; index <= length; index++) {
    const schemas = bySide((side) => itemSchemas(facts[side], index));
    descend({ to: 'item', index, isRest: index === length }, schemas);
  }
}

/** Compares what objects say about the keys that neither side names. */
export function compareEntries(comparing: Comparing): void {
  const { facts, descend } = comparing;
  const origin = facts.new.plain[0] ?? facts.old.plain[0];
  if (!origin) return;
  const names = bySide((side) => facts[side].plain.flatMap((atom) => atom.propertyNames ?? []));
  if (names.old.length + names.new.length > 0) {
    const text = derive(origin, { types: ['string'] });
    descend(
      { to: 'key' },
      bySide((side) => [...names[side], text]),
    );
  }

  const patterns = bySide((side) => facts[side].plain.flatMap((it) => it.patternProperties ?? []));
  const sources = bySide((side) => patterns[side].map(({ pattern }) => pattern.source).sort());
  const isOneMap = (side: Facts) =>
    side.plain.filter((it) => it.patternProperties?.length).length < 2;
  if (sources.old.join('\n') !== sources.new.join('\n') || !Object.values(facts).every(isOneMap)) {
    reportOtherFields(comparing, 'has other rules for keys that it does not name');
    return;
  }

  const unnamed = exclusion(origin, { enum: sides.flatMap((side) => [...namedKeys(facts[side])]) });
  for (const { pattern } of patterns.new) {
    const wishes = [unnamed, derive(origin, { pattern })];
    descend(
      { to: 'entry', wishes },
      bySide((side) => entrySchemas(facts[side], pattern)),
    );
  }
  const rest = bySide((side) => entrySchemas(facts[side]));
  const isClosed = bySide((side) => rest[side].some((schema) => schema.never));
  if (isClosed.old === isClosed.new) {
    const unmatched = patterns.new.map(({ pattern }) => exclusion(origin, { pattern }));
    descend({ to: 'entry', wishes: [unnamed, ...unmatched] }, rest);
  } else {
    const message = `${isClosed.new ? 'no longer' : 'now'} allows undeclared fields`;
    reportOtherFields(comparing, message);
  }
}

function entrySchemas({ plain }: Facts, pattern?: Pattern): SchemaNode[] {
  return plain.flatMap(
    (atom) =>
      atom.patternProperties?.find((it) => it.pattern.source === pattern?.source)?.schema ??
      atom.additionalProperties ??
      [],
  );
}

function reportOtherFields({ facts, report }: Comparing, message: string): void {
  const limitsOthers = (atom: SchemaNode) => atom.additionalProperties ?? atom.patternProperties;
  const origins = originsOf(facts, limitsOthers);
  const [origin] = origins;
  if (!origin) return;
  const named = sides.flatMap((side) => [...namedKeys(facts[side])]);
  const properties = new Map(named.map((key) => [key, derive(origin, {})]));
  const demands = bySide((side) => {
    const allOf = facts[side].plain.filter(limitsOthers).map((atom) => {
      const { patternProperties, additionalProperties } = atom;
      return derive(atom, { properties, patternProperties, additionalProperties });
    });
    return derive(origin, { allOf });
  });
  report({ kind: 'other-fields-changed', message, origins, demands });
}
