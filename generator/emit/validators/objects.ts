import { isAnything } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';
import { quote } from '../source.js';
import { and, choose, equals, fault, helper, line, or, regex, strings } from './code.js';
import type { Code, Line } from './code.js';
import { unevaluatedCheck } from './evaluated.js';
import { isInherited, resolve } from './facts.js';
import { limits } from './scalars.js';
import { callCheck, check, checkOf } from './schema.js';
import { fieldOf, has, lacks, partial, subjectOf, type Subject } from './subject.js';

/** Up to this many fields are read by name. For more, it is quicker to visit those that are there. */
const mostReadByName = 3;

export function readsFields(node: SchemaNode): boolean {
  const { properties, required, dependentRequired, dependentSchemas, propertyNames } = node;
  const { minProperties, maxProperties, unevaluatedProperties } = node;
  const keyword =
    properties ??
    required ??
    dependentRequired ??
    dependentSchemas ??
    propertyNames ??
    minProperties ??
    maxProperties ??
    unevaluatedProperties;
  return keyword !== undefined || needsLoop(node);
}

export function limitsOtherFields({
  patternProperties,
  additionalProperties,
}: SchemaNode): boolean {
  return Boolean(
    patternProperties?.length || (additionalProperties && !isAnything(additionalProperties)),
  );
}

export function needsLoop(node: SchemaNode): boolean {
  const keys = node.properties;
  if (limitsOtherFields(node)) return true;
  return keys !== undefined && (keys.size > mostReadByName || [...keys.keys()].some(isInherited));
}

/** The checks of an object that `fieldLoop` does not make. */
export function objectSteps(node: SchemaNode, subject: Subject, hasLoop: boolean): Code[] {
  const { report } = subject;
  const steps = hasLoop ? [requiredAfterLoop(node, subject)] : fieldsByName(node, subject);
  for (const [key, needed] of node.dependentRequired ?? []) {
    const explain = fault('missing', report, 'value', strings(needed), quote(key));
    steps.push(or(lacks(key), and(...needed.map(has)), explain));
  }
  for (const [key, schema] of node.dependentSchemas ?? []) {
    steps.push(or(lacks(key), check(schema, partial(subject))));
  }
  if (node.propertyNames) {
    steps.push(helper('propertyNames', 'value', checkOf(node.propertyNames), report));
  }
  steps.push(...limits(node, subject, ['minProperties', 'maxProperties']));
  steps.push(unevaluatedCheck(node, 'unevaluatedProperties', subject));
  return steps;
}

function fieldsByName({ properties, required = [] }: SchemaNode, { report }: Subject): Code[] {
  const steps = [
    or(and(...required.map(has)), fault('missing', report, 'value', strings(required))),
  ];
  for (const [key, schema] of properties ?? []) {
    const place = report && `${report}?.known(value, ${quote(key)})`;
    // Without a report, the step above has stopped at a required field that is absent.
    const isAbsent = !report && required.includes(key) ? 'false' : lacks(key);
    steps.push(or(isAbsent, check(schema, partial(subjectOf(fieldOf(key), place)))));
  }
  return steps;
}

function countedKeys({ properties, required }: SchemaNode): Set<string> {
  return new Set(required?.filter((key) => properties?.has(key)));
}

function requiredAfterLoop(node: SchemaNode, { report }: Subject): Code {
  const { required = [] } = node;
  const counted = countedKeys(node);
  const allThere = and(
    counted.size > 0 ? equals('required', String(counted.size)) : 'true',
    ...required.filter((key) => !counted.has(key)).map(has),
  );
  return or(allThere, fault('missing', report, 'value', strings(required)));
}

/** One pass over the keys that the value has: a schema declares dozens, and a payload uses few. */
export function fieldLoop(node: SchemaNode, depth: number, isWhole: boolean): Line[] {
  const item = { ...subjectOf('item', 'at'), isWhole };
  const counted = countedKeys(node);
  const other = otherFieldCheck(node, item);
  const cases = [...(node.properties ?? [])].map(([key, schema]) => {
    const count = counted.has(key) ? 'required++; ' : '';
    const before = `case ${quote(key)}: ${count}valid = `;
    return line(depth + 2, before, declaredFieldCheck(node, key, schema, item), '; break;');
  });
  const verdict =
    cases.length === 0
      ? [line(depth + 1, 'const valid = ', other, ';')]
      : [
          line(depth + 1, 'let valid = true;'),
          line(depth + 1, 'switch (key) {'),
          ...cases,
          defaultCase(node, depth + 2, other),
          line(depth + 1, '}'),
        ];
  return [
    ...(counted.size > 0 ? [line(depth, 'let required = 0;')] : []),
    line(depth, 'for (const key in value) {'),
    line(depth + 1, 'const item = value[key];'),
    line(depth + 1, 'if (item === undefined) continue;'),
    line(depth + 1, 'const at = report?.field(value, key);'),
    ...verdict,
    line(depth + 1, 'if (at) at.declare();'),
    line(depth + 1, 'else if (!valid) return false;'),
    line(depth, '}'),
  ];
}

/** A field that the schema says nothing of does not count as declared. */
function defaultCase(node: SchemaNode, depth: number, other: Code): Line {
  if (other === 'true') return line(depth, 'default: continue;');
  if (!limitsOtherFields(node))
    return line(depth, 'default: if (', other, ') continue; return false;');
  return line(depth, 'default: valid = ', other, ';');
}

function declaredFieldCheck(
  node: SchemaNode,
  key: string,
  schema: SchemaNode,
  item: Subject,
): Code {
  const byPattern = (node.patternProperties ?? [])
    .filter(({ pattern }) => new RegExp(pattern.source, pattern.flags).test(key))
    .map((entry) => callCheck(entry.schema, item));
  return and(check(schema, item), ...byPattern);
}

function otherFieldCheck(node: SchemaNode, item: Subject): Code {
  const { additionalProperties, patternProperties = [] } = node;
  let additional = item.isWhole ? helper('json', 'item') : 'true';
  if (additionalProperties) {
    additional = resolve(additionalProperties).never
      ? helper('unexpected', 'at', strings(node.properties?.keys() ?? []))
      : (patternProperties.length > 1 ? callCheck : check)(additionalProperties, item);
  }
  const rules = patternProperties.map(({ pattern, schema }) => ({
    matches: helper('pattern', 'key', regex(pattern)),
    valid: callCheck(schema, item),
  }));
  if (rules[0] && rules.length === 1) return choose(rules[0].matches, rules[0].valid, additional);
  return and(
    ...rules.map(({ matches, valid }) => choose(matches, valid, 'true')),
    or(...rules.map(({ matches }) => matches), additional),
  );
}
