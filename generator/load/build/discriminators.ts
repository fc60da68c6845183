import { isRecord, pointerKeys, pointerSegment, type Json } from '../../../runtime/json.js';
import { conjuncts } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';
import type { Diagnostics } from '../files/diagnostics.js';
import { componentsPointer } from '../resolve/openapi.js';
import type { Location, Resolver } from '../resolve/resolver.js';
import type { Builder } from './builder.js';

// OpenAPI's `discriminator` says that a field's value names the schema that applies. Here that
// becomes a plain tagged union, so nothing after the loader knows of it.

export interface Discriminator {
  key: string;
  /** The schema that each listed value names. */
  mapping: [string, Location][];
}

export function readDiscriminator(
  location: Location,
  resolver: Resolver,
  diagnostics: Diagnostics,
): Discriminator | undefined {
  const { file, pointer, schema } = location;
  const written = isRecord(schema) && schema['discriminator'];
  // Swagger 2.0 gives only the field's name.
  const fields: Record<string, unknown> = isRecord(written) ? written : { propertyName: written };
  const { propertyName: key, mapping } = fields;
  if (typeof key !== 'string') return undefined;
  const entries = Object.entries(isRecord(mapping) ? mapping : {});
  return {
    key,
    mapping: entries.flatMap(([tag, name]): Discriminator['mapping'] => {
      const target =
        typeof name === 'string' &&
        (resolver.at(file, `${componentsPointer(file)}/${pointerSegment(name)}`) ??
          resolver.resolve(name, location));
      if (target) return [[tag, target]];
      const place = `${pointer}/discriminator/mapping/${pointerSegment(tag)}`;
      diagnostics.warn(file, place, 'This names no schema, so it is ignored.');
      return [];
    }),
  };
}

/** Call it once all nodes are read. */
export function applyDiscriminators(builder: Builder): void {
  for (const [holder, { key, mapping }] of builder.discriminators) {
    const tagsOf = (target: SchemaNode): Json[] => {
      const location = builder.locations.get(target);
      const mapped = mapping.flatMap(([tag, each]) => (each === location ? tag : []));
      if (mapped.length === 0) return pointerKeys(target.pointer).slice(-1);
      return refusesText([holder, target], key) ? mapped.map(literalOf) : mapped;
    };
    // `nullable` has moved the schema's rules into the first arm.
    const [first] = holder.anyOf ?? [];
    const node = first?.pointer === `${holder.pointer}/nullable` ? first : holder;
    const arms = node.oneOf ?? node.anyOf;
    if (!arms) addChildren(holder, key, tagsOf, builder);
    for (const arm of arms ?? []) {
      const tags = arm.ref ? tagsOf(arm.ref) : [];
      if (tags.length > 0 && !hasOwnTags(arm, key, tags, builder))
        requireTag(arm, key, { enum: tags });
    }
  }
}

/** A mapping's keys are always text, even where the field holds a number or a boolean. */
function refusesText(schemas: SchemaNode[], key: string): boolean {
  const fields = schemas.flatMap(conjuncts).flatMap(({ properties }) => properties?.get(key) ?? []);
  return fields.flatMap(conjuncts).some(({ types }) => types && !types.includes('string'));
}

function literalOf(tag: string): Json {
  return /^(?:true|false|0|-?[1-9]\d*)$/.test(tag) ? (JSON.parse(tag) as Json) : tag;
}

function requireTag(arm: SchemaNode, key: string, values: Partial<SchemaNode>): void {
  const tag = { ...partOf(arm, key), ...values };
  arm.properties = new Map(arm.properties).set(key, tag);
  arm.required = [...new Set([...(arm.required ?? []), key])];
}

function partOf({ document, file, pointer }: SchemaNode, key: string | number): SchemaNode {
  return { document, file, pointer: `${pointer}/discriminator/${pointerSegment(key)}` };
}

/** A schema that lists its own values for the tag is taken at its word, whatever it is called. */
function hasOwnTags(arm: SchemaNode, key: string, tags: Json[], builder: Builder): boolean {
  // A longer list with this arm's tag in it is usually the parent's, which all arms share.
  const isOwn = ({ const: constant, enum: values }: SchemaNode) =>
    constant ?? (values && (values.length === 1 || !tags.some((tag) => values.includes(tag))));
  const reached = new Set([arm]);
  for (const node of reached) {
    const field = node.properties?.get(key);
    const lists = field && conjuncts(field).some(isOwn);
    const arms = node.oneOf ?? node.anyOf ?? [];
    if (lists || (node === arm.ref && arms.length > 0 && builder.discriminators.has(node))) {
      return true;
    }
    // The arms of a parent that is taken through `allOf` are this schema's siblings.
    const inner = builder.discriminators.has(node) ? [] : arms;
    for (const next of [node.ref ?? [], node.allOf ?? [], inner].flat()) reached.add(next);
  }
  return false;
}

/** Beyond this, a parent stays a plain object that takes any other field. */
const maxChildren = 100;

/** A parent that lists no arms stands for each schema of its file that takes it through `allOf`. */
function addChildren(
  parent: SchemaNode,
  key: string,
  tagsOf: (target: SchemaNode) => Json[],
  builder: Builder,
): void {
  if (!parent.document.isContainer || parent.anyOf) return;
  const children = [...builder.shared].filter((node) => {
    const mayInherit = node.allOf && node !== parent && node.document === parent.document;
    return mayInherit && conjuncts(node).includes(parent);
  });
  if (children.length > maxChildren) parent.isOpen = true;
  if (children.length === 0 || children.length > maxChildren) return;
  const arms = children.map((child, index) => {
    const arm = { ...partOf(parent, index), ref: child };
    const listed = conjuncts(child).flatMap(({ properties }) => {
      const { const: constant, enum: values } = properties?.get(key) ?? {};
      return constant ? [constant.value] : values?.length === 1 ? values : [];
    });
    requireTag(arm, key, { enum: listed.length > 0 ? listed : tagsOf(child) });
    return arm;
  });
  // A value with any other tag is of the parent itself.
  const other = partOf(parent, 'other');
  const known = arms.flatMap(({ properties }) => properties?.get(key)?.enum ?? []);
  requireTag(other, key, { not: { ...partOf(other, 'known'), enum: known } });
  parent.anyOf = [...arms, other];
}
