import { guaranteesOf } from '../../model/analysis/guarantees.js';
import { everyType, typeBits } from '../../model/analysis/json-types.js';
import { alwaysApplied, isAnything } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';
import { hasItemKeywords } from './arrays.js';
import { helper, or, type Code } from './code.js';
import { isTypeOnly, resolve } from './inspect.js';
import { isShared, maxWrittenOut } from './schema.js';
import { isOwnObject, partial, type Subject } from './subject.js';
import type { UnionKeyword } from './unions.js';

// A value must be JSON also where its schema says nothing. Of the schemas that apply to one value,
// one sees to that. It should be the one that describes the most, or parts are walked twice.

function fieldCount(node: SchemaNode): number {
  return guaranteesOf(node).members.reduce(
    (sum, { properties }) => sum + (properties?.size ?? 0),
    0,
  );
}

/** Whether each arm of the union checks the whole value. */
export function armsCheckWhole(node: SchemaNode, keyword: UnionKeyword, subject: Subject): boolean {
  const arms = node[keyword];
  if (!arms || !isOwnObject(subject)) return arms !== undefined;
  // Arms usually hold the bulk, unless the schema around them has lists of its own.
  const ownFields = [...(node.properties?.values() ?? [])];
  const nested = ownFields.filter((field) => guaranteesOf(field).types & typeBits.array).length;
  return arms.some((arm) => isShared(resolve(arm)) || fieldCount(arm) > nested + 1);
}

/** The subject for the schema's own keywords: partial if one of its subschemas checks the whole. */
export function ownShare(node: SchemaNode, subject: Subject): Subject {
  if (!subject.isWhole) return subject;
  const checksWhole = (member: SchemaNode): boolean =>
    isOwnObject(subject) ? isShared(member) && !isTypeOnly(member) : !isAnything(member);
  const members = alwaysApplied(node);
  const isDelegated =
    (members.length <= maxWrittenOut && members.map(resolve).some(checksWhole)) ||
    armsCheckWhole(node, 'anyOf', subject) ||
    armsCheckWhole(node, 'oneOf', subject);
  return isDelegated ? partial(subject) : subject;
}

/** Sees that the value is JSON, if it is of a type that no other step walks. With a loop, it is not for objects. */
export function undescribedCheck(node: SchemaNode, subject: Subject, hasLoop: boolean): Code {
  const { value, types, isWhole } = subject;
  const isScalar = (types & (typeBits.object | typeBits.array)) === 0;
  if (!isWhole || isScalar || guaranteesOf(node).values) return 'true';
  if (types === typeBits.object) return hasLoop ? 'true' : helper('jsonFields', value);
  const hasItems = hasItemKeywords(node);
  const walked = (hasLoop ? typeBits.object : 0) | (hasItems ? typeBits.array : 0);
  const left = types & (typeBits.object | typeBits.array) & ~walked;
  if (left === 0 && types !== everyType) return 'true';
  return or(
    hasItems && types & typeBits.array ? helper('array', value) : 'false',
    helper('json', value),
  );
}
