import type { Pattern, SchemaNode } from '../model/types.js';
import { derive, exclusion } from '../sample/atoms.js';
import { itemSchemas, namedKeys, prefixLength, type Constraints } from '../sample/constraints.js';
import { bySide, sides } from './sides.js';
import { originsOf, type Comparing } from './pair.js';

export function compareItems({ constraints, descend }: Comparing): void {
  const length = Math.max(prefixLength(constraints.old), prefixLength(constraints.new));
  for (let index = 0; index <= length; index++) {
    const schemas = bySide((side) => itemSchemas(constraints[side], index));
    descend({ to: 'item', index, isRest: index === length }, schemas);
  }
}

/** Compares what objects say about the keys that neither side names. */
export function compareEntries(comparing: Comparing): void {
  const { constraints, descend } = comparing;
  const origin = constraints.new.plain[0] ?? constraints.old.plain[0];
  if (!origin) return;
  const names = bySide((side) =>
    constraints[side].plain.flatMap((atom) => atom.propertyNames ?? []),
  );
  if (names.old.length + names.new.length > 0) {
    const text = derive(origin, { types: ['string'] });
    descend(
      { to: 'key' },
      bySide((side) => [...names[side], text]),
    );
  }

  const patterns = bySide((side) =>
    constraints[side].plain.flatMap((it) => it.patternProperties ?? []),
  );
  const sources = bySide((side) => patterns[side].map(({ pattern }) => pattern.source).sort());
  const isOneMap = (side: Constraints) =>
    side.plain.filter((it) => it.patternProperties?.length).length < 2;
  if (
    sources.old.join('\n') !== sources.new.join('\n') ||
    !Object.values(constraints).every(isOneMap)
  ) {
    reportOtherFields(comparing, 'has other rules for keys that it does not name');
    return;
  }

  const unnamed = exclusion(origin, {
    enum: sides.flatMap((side) => [...namedKeys(constraints[side])]),
  });
  for (const { pattern } of patterns.new) {
    const wishes = [unnamed, derive(origin, { pattern })];
    descend(
      { to: 'entry', wishes },
      bySide((side) => entrySchemas(constraints[side], pattern)),
    );
  }
  const rest = bySide((side) => entrySchemas(constraints[side]));
  const isClosed = bySide((side) => rest[side].some((schema) => schema.never));
  if (isClosed.old === isClosed.new) {
    const unmatched = patterns.new.map(({ pattern }) => exclusion(origin, { pattern }));
    descend({ to: 'entry', wishes: [unnamed, ...unmatched] }, rest);
  } else {
    const message = `${isClosed.new ? 'no longer' : 'now'} allows undeclared fields`;
    reportOtherFields(comparing, message);
  }
}

function entrySchemas({ plain }: Constraints, pattern?: Pattern): SchemaNode[] {
  return plain.flatMap(
    (atom) =>
      atom.patternProperties?.find((it) => it.pattern.source === pattern?.source)?.schema ??
      atom.additionalProperties ??
      [],
  );
}

function reportOtherFields({ constraints, report }: Comparing, message: string): void {
  const limitsOthers = (atom: SchemaNode) => atom.additionalProperties ?? atom.patternProperties;
  const origins = originsOf(constraints, limitsOthers);
  const [origin] = origins;
  if (!origin) return;
  const named = sides.flatMap((side) => [...namedKeys(constraints[side])]);
  const properties = new Map(named.map((key) => [key, derive(origin, {})]));
  const demands = bySide((side) => {
    const allOf = constraints[side].plain.filter(limitsOthers).map((atom) => {
      const { patternProperties, additionalProperties } = atom;
      return derive(atom, { properties, patternProperties, additionalProperties });
    });
    return derive(origin, { allOf });
  });
  report({ kind: 'other-fields-changed', message, origins, demands });
}
