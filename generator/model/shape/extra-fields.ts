// Fields that an object may have though its own schemas do not declare them. AdCP has none.
import type { SchemaDocument, SchemaNode } from '../types.js';
import type { ObjectShape } from './closing.js';
import { domainOf, isDisjoint } from './domain.js';
import { ANYTHING, type Term, termOf } from './terms.js';
import { type Field, isForbidden, UNMENTIONED } from './variant.js';

const fieldOf = (term: Term): Field => ({ ...UNMENTIONED, term, declared: true, defined: true });
const schemaKey = fieldOf(termOf({ types: ['string'] } as SchemaNode));

/** Config files name their schema in `$schema`, so a document's root may have that key. */
export function schemaKeyOf(object: ObjectShape): Map<string, Field> {
  const isAllowed = isClosedBySilence(object) && !object.fields.has('$schema');
  return new Map(isAllowed ? [['$schema', schemaKey]] : []);
}

/**
 * An arm that requires nothing of its own also accepts the other arms' fields, with any value.
 * One such arm is enough to let those values by, so only the first gets them.
 */
export function borrowedKeys(arm: ObjectShape, arms: ObjectShape[], document: SchemaDocument) {
  const borrowed = new Map<string, Field>();
  // AdCP, which allows no `$schema` either, counts a field of another arm as a mistake.
  if (!document.allowsSchemaKey) return borrowed;
  const requiresNothing = (each: ObjectShape) =>
    isClosedBySilence(each) &&
    [...each.fields].every(([key, { required }]) => {
      return !required || arms.every(({ fields }) => fields.get(key)?.required);
    });
  if (arms.length < 2 || !requiresNothing(arm) || arms.find(requiresNothing) !== arm)
    return borrowed;
  for (const other of arms.filter((each) => each !== arm && mayOverlap(arm, each))) {
    for (const [key, field] of other.fields) {
      if (!arm.fields.has(key) && field.defined && !isForbidden(field)) {
        borrowed.set(key, fieldOf(ANYTHING));
      }
    }
  }
  return borrowed;
}

function isClosedBySilence({ others, isStrict }: ObjectShape): boolean {
  return !others && !isStrict;
}

function mayOverlap(arm: ObjectShape, other: ObjectShape): boolean {
  return [...arm.fields].every(([key, field]) => {
    const theirs = other.fields.get(key);
    return !theirs || !isDisjoint(domainOf(field.term), domainOf(theirs.term));
  });
}

export function withFields(object: ObjectShape, ...more: Map<string, Field>[]): ObjectShape {
  if (more.every(({ size }) => size === 0)) return object;
  return { ...object, fields: new Map([object.fields, ...more].flatMap((each) => [...each])) };
}
