import { listedKeys } from '../analysis/declared.js';
import { memoize } from '../collections.js';
import { isAnything } from '../graph.js';
import { regExpOf } from '../patterns.js';
import type { Pattern, SchemaNode } from '../types.js';
import { all, any, ANYTHING, both, NOTHING, type Term, termOf } from './terms.js';
import {
  type ExtraKeys,
  type Field,
  isForbidden,
  isImpossible,
  needsFallback,
  UNMENTIONED,
  type Variant,
} from './variant.js';

export interface ObjectShape {
  /** The declared keys, and any that are forbidden. */
  fields: Map<string, Field>;
  patterns: { pattern: Pattern; term: Term }[];
  /** What any other key holds. Absent if the object is closed. */
  others?: Term;
  /** Whether the schema itself rejects other keys. */
  isStrict: boolean;
  /** Set if it declares fields and yet is open, so that another key may be a misspelt one. */
  isLenient?: boolean;
  /** The schemas that define it and have a title or a description. */
  origins?: SchemaNode[];
  /** Whether it also takes values that its fields exclude, since types cannot tell them apart. */
  isWidened?: boolean;
}

/**
 * The one rule for which fields are declared. An object is closed if the schemas that define it
 * declare properties, unless they give extra keys a type or one of them stays open. A map is
 * closed if `propertyNames` lists its keys.
 * The result is `null` if no object is of this variant.
 */
export const close = memoize((variant: Variant): ObjectShape | null => {
  const { closes, staysOpen, extras, origins, isWidened } = variant;
  const othersTerm = othersOf(extras);
  const hasTypedKeys = extras.some(({ node }) => extraKeysSchema(node));
  const hasListedKeys = extras.some(({ node }) => listsAllKeys(node));
  const isStrict = othersTerm === NOTHING || hasListedKeys;
  const isClosed = isStrict || (closes && !staysOpen && !hasTypedKeys);

  const fields = new Map<string, Field>();
  for (const [key, mentioned] of isClosed ? withNamedKeys(variant) : variant.fields) {
    const field = complete(key, mentioned, extras, isClosed);
    if (isImpossible(field)) return null;
    if (field.declared || isForbidden(field)) fields.set(key, field);
    else if (!isClosed && field.required) fields.set(key, field);
  }
  const patterns = hasListedKeys
    ? []
    : extras.flatMap((each) => patternsOf(each, extras, isClosed));
  const others = isClosed ? undefined : othersTerm;
  const isLenient = closes && others === ANYTHING;
  return { fields, patterns, others, isStrict, isLenient, origins, isWidened };
});

function listsAllKeys(node: SchemaNode): boolean {
  return listedKeys(node).length > 0;
}

function extraKeysSchema(node: SchemaNode): SchemaNode | undefined {
  const schema = node.additionalProperties ?? node.unevaluatedProperties;
  return schema && !isAnything(schema) ? schema : undefined;
}

/** `unevaluatedProperties` gives way to whatever else evaluates the other keys. */
function othersOf(extras: ExtraKeys[]): Term {
  const typed = extras.filter(({ node }) => extraKeysSchema(node));
  const additional = typed.filter(({ node }) => node.additionalProperties);
  if (additional.length > 0 || typed.length === 0) return all(additional.map(extraKeysOf));
  return any(typed.map(extraKeysOf));
}

function extraKeysOf({ node, role }: ExtraKeys): Term {
  const schema = extraKeysSchema(node);
  if (!schema) return ANYTHING;
  return schema.never ? NOTHING : termOf(schema, role);
}

/** The keys that `propertyNames` lists are declared too. */
function withNamedKeys({ fields, extras }: Variant): Map<string, Field> {
  const names = extras.flatMap(({ node }) => listedKeys(node));
  if (names.length === 0) return fields;
  const extended = new Map(fields);
  for (const name of names) {
    extended.set(name, { ...(fields.get(name) ?? UNMENTIONED), declared: true });
  }
  return extended;
}

/** Adds what the other schemas of the object say of a key that they do not list. */
function complete(key: string, field: Field, extras: ExtraKeys[], isClosed: boolean): Field {
  let { term } = field;
  let isMatched = false;
  for (const extra of extras) {
    const { node, role } = extra;
    const matches = node.patternProperties?.filter(({ pattern }) => regExpOf(pattern).test(key));
    for (const { schema } of matches ?? []) term = both(term, termOf(schema, role));
    if (matches?.length) isMatched = true;
    else if (node.additionalProperties && !node.properties?.has(key)) {
      term = both(term, extraKeysOf(extra));
    }
  }
  if (isClosed && !isMatched && needsFallback(field)) term = both(term, field.fallback);
  return term === field.term ? field : { ...field, term };
}

function patternsOf(extra: ExtraKeys, extras: ExtraKeys[], isClosed: boolean) {
  const { node, role } = extra;
  const alsoApplies = extras.filter(({ node: other }) => {
    return other.additionalProperties && !other.patternProperties;
  });
  const patterns = (node.patternProperties ?? []).map(({ pattern, schema }) => ({
    pattern,
    term: all([termOf(schema, role), ...alsoApplies.map(extraKeysOf)]),
  }));
  const pattern = node.propertyNames?.pattern;
  const namesKeys = pattern && isClosed && !extraKeysSchema(node);
  return namesKeys && patterns.length === 0 ? [{ pattern, term: ANYTHING }] : patterns;
}
