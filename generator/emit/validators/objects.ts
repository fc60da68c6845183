import { isAnything } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';
import { quote } from '../source.js';
import { and, equals, fault, helper, or, strings, type Code } from './code.js';
import { unevaluatedCheck } from './evaluated.js';
import { isInherited } from './inspect.js';
import { limits } from './scalars.js';
import { check, checkOf } from './schema.js';
import { fieldOf, has, lacks, partial, subjectOf, type Subject } from './subject.js';

/** Up to this many fields are read by name. For more, it is quicker to visit those that are there. */
const maxReadByName = 3;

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
  const { properties } = node;
  if (limitsOtherFields(node) || (properties?.size ?? 0) > maxReadByName) return true;
  // A field that takes any value has no check by name, so nothing would note it as declared.
  return [...(properties ?? [])].some(([key, field]) => isInherited(key) || isAnything(field));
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

/** The required fields that the loop counts. */
export function countedKeys({ properties, required }: SchemaNode): Set<string> {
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
