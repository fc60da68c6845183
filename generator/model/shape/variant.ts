import { append } from '../collections.js';
import type { SchemaNode } from '../types.js';
import { domainOf, isEmpty, rejectedBy } from './domain.js';
import {
  all,
  any,
  ANYTHING,
  both,
  describesExtraKeys,
  type Leaf,
  looselyAny,
  negationOf,
  NOTHING,
  type Role,
  type Term,
  termOf,
} from './terms.js';

export interface Field {
  term: Term;
  required: boolean;
  forbidden: boolean;
  /** False for a key that only `if` or `not` mentions. */
  declared: boolean;
  /** Whether a schema that always applies lists it under `properties`. */
  defined: boolean;
  /** What it also is, if its object is closed and only branches define it. */
  fallback: Term;
  /** Whether `fallback` comes from only some arms of a loosened union. */
  isPartial?: boolean;
  /** The schemas that list it, for their annotations. */
  sources: SchemaNode[];
}

export type ExtraKeys = Extract<Leaf, { kind: 'holds' }>;

/** One way for an object to satisfy a formula: one arm of each union, one branch of each `if`. */
export interface Variant {
  fields: Map<string, Field>;
  /** Whether a schema that defines the object declares properties. */
  closes: boolean;
  staysOpen: boolean;
  /** The schemas that speak of keys which they do not list. */
  extras: ExtraKeys[];
  /** The schemas that define it and have a title or a description. */
  origins: SchemaNode[];
  /** Whether it also stands for variants with values that its fields exclude. */
  isWidened?: boolean;
}

export const UNMENTIONED: Field = {
  term: ANYTHING,
  required: false,
  forbidden: false,
  declared: false,
  defined: false,
  fallback: NOTHING,
  sources: [],
};

const ANY_OBJECT: Variant = {
  fields: new Map(),
  closes: false,
  staysOpen: false,
  extras: [],
  origins: [],
};

export function isForbidden(field: Field): boolean {
  return field.forbidden || isEmpty(domainOf(field.term));
}

export function isImpossible(field: Field): boolean {
  return field.required && isForbidden(field);
}

/** A required key is declared in every arm, also in those that give it no type. */
export function needsFallback({ defined, fallback, isPartial, required }: Field): boolean {
  return !defined && fallback !== NOTHING && !(isPartial && required);
}

export function variantsOfLeaf(leaf: Leaf): Variant[] {
  if (leaf.kind === 'fails') return failures(leaf.node);
  const variant =
    leaf.kind === 'holds' ? holding(leaf) : withKeys(new Map(), leaf.required, leaf.role);
  if (leaf.kind === 'keys') {
    for (const key of leaf.forbidden) variant.fields.set(key, { ...UNMENTIONED, forbidden: true });
  }
  return [...variant.fields.values()].some(isImpossible) ? [] : [variant];
}

function holding(leaf: ExtraKeys): Variant {
  const { node, role } = leaf;
  const fields = new Map<string, Field>();
  node.properties?.forEach((schema, key) => {
    fields.set(key, {
      term: termOf(schema, role),
      required: false,
      forbidden: false,
      declared: role !== 'test',
      defined: role === 'define',
      fallback: role === 'refine' ? termOf(schema) : NOTHING,
      sources: role === 'test' ? [] : [schema],
    });
  });
  const closes = role === 'define' && fields.size > 0;
  const hasExtras = role !== 'test' && (describesExtraKeys(node) || node.propertyNames);
  return {
    ...withKeys(fields, node.required ?? [], role),
    closes,
    staysOpen: role !== 'test' && Boolean(node.staysOpen ?? node.isOpen),
    extras: hasExtras ? [leaf] : [],
    origins: role === 'define' && (node.title ?? node.description) ? [node] : [],
  };
}

function withKeys(fields: Map<string, Field>, required: string[], role: Role): Variant {
  for (const key of required) {
    const field = fields.get(key) ?? UNMENTIONED;
    fields.set(key, { ...field, required: true, declared: role !== 'test' });
  }
  return { ...ANY_OBJECT, fields };
}

/** The ways in which an object can fail the node's `required` and `properties`. */
function failures(node: SchemaNode): Variant[] {
  if (rejectedBy(node).kinds.includes('object')) return [ANY_OBJECT];
  const required = new Set(node.required);
  return [...new Set([...required, ...(node.properties?.keys() ?? [])])].flatMap((key) => {
    const schema = node.properties?.get(key);
    const wrong = schema ? negationOf(schema) : NOTHING;
    const field: Field =
      wrong === NOTHING ? { ...UNMENTIONED, forbidden: true } : { ...UNMENTIONED, term: wrong };
    field.required = !required.has(key);
    return isImpossible(field) ? [] : [{ ...ANY_OBJECT, fields: new Map([[key, field]]) }];
  });
}

/** The objects that are all of these, or `undefined` if there is none. */
export function merge(variants: Variant[]): Variant | undefined {
  const [first = ANY_OBJECT, ...others] = variants.filter((variant) => !isAnyObject(variant));
  if (others.length === 0) return first;
  const merged = { ...first, fields: new Map(first.fields) };
  const repeated = new Map<string, Field[]>();
  for (const { fields, closes, staysOpen } of others) {
    for (const [key, field] of fields) {
      const known = merged.fields.get(key);
      if (!known) merged.fields.set(key, field);
      else if (known !== field && !repeated.get(key)?.push(field))
        repeated.set(key, [known, field]);
    }
    merged.closes ||= closes;
    merged.staysOpen ||= staysOpen;
  }
  for (const [key, fields] of repeated) {
    const field = mergeFields(fields);
    if (isImpossible(field)) return undefined;
    merged.fields.set(key, field);
  }
  if (others.some(({ extras }) => extras.length > 0)) {
    merged.extras = [...new Set(variants.flatMap(({ extras }) => extras))];
  }
  merged.origins = originsOf(variants);
  return merged;
}

export function originsOf(variants: Variant[]): SchemaNode[] {
  const lists = variants.map(({ origins }) => origins).filter(({ length }) => length > 0);
  return lists.length > 1 ? [...new Set(lists.flat())] : (lists[0] ?? []);
}

function isAnyObject({ fields, staysOpen, extras, origins }: Variant): boolean {
  return fields.size + extras.length + origins.length === 0 && !staysOpen;
}

function mergeFields(fields: Field[]): Field {
  return {
    term: all(fields.map(({ term }) => term)),
    required: fields.some(({ required }) => required),
    forbidden: fields.some(({ forbidden }) => forbidden),
    declared: fields.some(({ declared }) => declared),
    defined: fields.some(({ defined }) => defined),
    fallback: any(fields.map(({ fallback }) => fallback)),
    isPartial: fields.some(({ isPartial }) => isPartial),
    sources: [...new Set(fields.flatMap(({ sources }) => sources))],
  };
}

/** One variant that accepts, and declares, whatever any of these does. */
export function loosen(variants: Variant[]): Variant {
  const mentions = new Map<string, Field[]>();
  for (const { fields } of variants) {
    for (const [key, field] of fields) append(mentions, key, field);
  }
  const fields = new Map<string, Field>();
  for (const [key, found] of mentions) {
    fields.set(
      key,
      uniteFields(found.length < variants.length ? [...found, UNMENTIONED] : found, looselyAny),
    );
  }
  const isShared = (extra: ExtraKeys) => variants.every(({ extras }) => extras.includes(extra));
  const extras = [...new Set(variants.flatMap((variant) => variant.extras))];
  return {
    fields,
    closes: variants.every(({ closes }) => closes),
    staysOpen:
      variants.some(({ staysOpen }) => staysOpen) ||
      extras.some((extra) => !isShared(extra) && admitsExtraKeys(extra.node)),
    extras: extras.filter(isShared),
    origins: originsOf(variants),
  };
}

function admitsExtraKeys(node: SchemaNode): boolean {
  const isStrict = (node.additionalProperties ?? node.unevaluatedProperties)?.never;
  return Boolean(node.patternProperties) || !isStrict;
}

export function uniteFields(fields: Field[], join: (terms: Term[]) => Term): Field {
  const present = fields.filter((field) => !field.forbidden);
  const described = present.filter((field) => field.declared);
  const complete = (field: Field) =>
    needsFallback(field) ? both(field.term, field.fallback) : field.term;
  return {
    term: join((present.length > 0 ? present : fields).map(({ term }) => term)),
    required: fields.every(({ required }) => required),
    forbidden: present.length === 0,
    declared: fields.some(({ declared }) => declared),
    defined: present.every(({ defined }) => defined),
    fallback: join(described.map(complete)),
    isPartial: present.some(({ declared, isPartial }) => isPartial || !declared),
    sources: fields.find(({ sources }) => sources.length > 0)?.sources ?? [],
  };
}
