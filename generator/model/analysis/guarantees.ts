import { memoize } from '../collections.js';
import { alwaysApplied, hasOnly } from '../graph.js';
import type { JsonType, SchemaNode } from '../types.js';
import { declaredTypes, isPrimitive, typeBits, type Primitive, type Types } from './json-types.js';
import { excludesByTag, type TaggedArm } from './tags.js';

type Values = ReadonlySet<Primitive> | undefined;

/** What holds for every value that a schema accepts. It may say less than is so, never more. */
export interface Guarantees {
  types: Types;
  /** The value is one of these. */
  values?: Values;
  /** The rest holds if the value is an object. */
  required: ReadonlySet<string>;
  /** The schemas that always apply to it. */
  members: readonly SchemaNode[];
}

const noKeys = new Set<string>();

export const guaranteesOf: (node: SchemaNode) => Guarantees = memoize(gather);

/** Whether the schema accepts values of this type only. */
export function isAlways(node: SchemaNode, type: JsonType): boolean {
  return guaranteesOf(node).types === typeBits[type];
}

function gather(node: SchemaNode): Guarantees {
  const literals = node.const ? [node.const.value] : node.enum;
  const own: Guarantees = {
    types: declaredTypes(node),
    values: literals?.every(isPrimitive) ? new Set(literals) : undefined,
    required: node.required ? new Set(node.required) : noKeys,
    members: [node],
  };
  const parts = alwaysApplied(node).map(guaranteesOf);
  for (const arms of [node.anyOf, node.oneOf]) {
    if (arms?.length) parts.push(commonTo(arms.map(guaranteesOf)));
  }
  return parts.length > 0 ? together([own, ...parts]) : own;
}

function together(parts: readonly Guarantees[]): Guarantees {
  return {
    types: parts.reduce((bits, part) => bits & part.types, -1),
    values: parts.map(({ values }) => values).reduce(intersect),
    required: new Set(parts.flatMap(({ required }) => [...required])),
    members: [...new Set(parts.flatMap(({ members }) => members))],
  };
}

function commonTo(arms: readonly Guarantees[]): Guarantees {
  const required = [...(arms[0]?.required ?? [])];
  return {
    types: arms.reduce((bits, arm) => bits | arm.types, 0),
    values: arms.every((arm) => arm.values)
      ? new Set(arms.flatMap((arm) => [...(arm.values ?? [])]))
      : undefined,
    required: new Set(required.filter((key) => arms.every((arm) => arm.required.has(key)))),
    members: [],
  };
}

function intersect(left: Values, right: Values): Values {
  return left && right ? new Set([...left].filter((value) => right.has(value))) : (left ?? right);
}

export function asTaggedArm({ required, members }: Guarantees): TaggedArm<Primitive> {
  return {
    required,
    valuesOf(key) {
      let values: Values;
      for (const member of members) {
        if (forbids(member, key)) return [];
        const field = member.properties?.get(key);
        if (field) values = intersect(values, guaranteesOf(field).values);
      }
      return values && [...values];
    },
  };
}

function forbids(node: SchemaNode, key: string): boolean {
  const rest = node.patternProperties ? undefined : node.additionalProperties;
  const field = node.properties?.get(key) ?? rest;
  return field?.never ?? (node.not !== undefined && follows(node.not, key));
}

/** Whether every object that has `key` matches the schema. */
function follows(node: SchemaNode, key: string): boolean {
  if (node.anyOf) return node.anyOf.some((arm) => follows(arm, key)) && hasOnly(node, 'anyOf');
  return node.required?.length === 1 && node.required[0] === key && hasOnly(node, 'required');
}

/** Whether no value of these types can match both. */
export function areDisjoint(left: Guarantees, right: Guarantees, types: Types): boolean {
  const shared = left.types & right.types & types;
  if (shared === 0 || intersect(left.values, right.values)?.size === 0) return true;
  if (shared !== typeBits.object) return false;
  const [a, b] = [asTaggedArm(left), asTaggedArm(right)];
  const requiresForbidden = (arm: TaggedArm, other: TaggedArm) =>
    [...arm.required].some((key) => other.valuesOf(key)?.length === 0);
  return (
    excludesByTag(a, b) || excludesByTag(b, a) || requiresForbidden(a, b) || requiresForbidden(b, a)
  );
}
