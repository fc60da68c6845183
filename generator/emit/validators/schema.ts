import { isAnything } from '../../model/graph.js';
import type { JsonType, SchemaNode } from '../../model/types.js';
import { quote } from '../source.js';
import { arraySteps } from './arrays.js';
import { and, call, choose, fault, helper, not, or, routine, type Code } from './code.js';
import { describe } from './describe.js';
import { alwaysApplied, declaredTypes, factsOf, hasOnly, resolve, typeBits } from './facts.js';
import { needsLoop, objectSteps, readsFields } from './objects.js';
import { runsOnce } from './repeats.js';
import { scalarChecks, typeCheck, typeHelper } from './scalars.js';
import { isOwnObject, lacks, silent, type Subject } from './subject.js';
import { unionCheck } from './unions.js';

/** A function that checks the schema, to call or to pass on. */
export function checkOf(schema: SchemaNode, isObject = false): Code {
  const node = resolve(schema);
  if (node.never) return 'v.nothing';
  if (isAnything(node)) return 'v.anything';
  const onlyType = node.types?.length === 1 ? node.types[0] : undefined;
  if (onlyType && !isObject && hasOnly(node, 'types')) return `v.${typeHelper(onlyType)}`;
  return routine(isObject && !isShared(node) ? 'objectCheck' : 'check', node);
}

function isShared(node: SchemaNode): boolean {
  return node.name !== undefined || runsOnce(node);
}

/** An expression that checks the subject: written out if that is short, else a call. */
export function check(schema: SchemaNode, subject: Subject): Code {
  const node = resolve(schema);
  if (node.never)
    return subject.report ? helper('nothing', subject.value, subject.report) : 'false';
  if (isAnything(node)) return 'true';
  const steps = inlineSteps(node, subject);
  // `&&` stops at the first fault, which would hide those of the other steps.
  if (steps && (steps.length <= 1 || !subject.report || !isOwnObject(subject)))
    return and(...steps);
  return callCheck(node, subject);
}

export function callCheck(node: SchemaNode, subject: Subject): Code {
  return call(checkOf(node, isOwnObject(subject)), subject.value, subject.report);
}

function inlineSteps(node: SchemaNode, subject: Subject): Code[] | undefined {
  if (isShared(node) || node.never) return undefined;
  const branches = node.anyOf ?? node.oneOf ?? node.not ?? node.conditional;
  // Written-out tests of `value` narrow its type, which is safe only once that type is settled.
  const fits = isOwnObject(subject)
    ? !needsLoop(node)
    : subject.value !== 'value' && !branches && !readsFields(node);
  if (!fits) return undefined;
  const [gate, narrowed] = typeGate(node, subject);
  const rest = [...valueSteps(node, narrowed), ...appliedSteps(node, narrowed)];
  const fields = isOwnObject(narrowed) ? objectSteps(node, narrowed) : [];
  return [gate, ...fields, ...rest].filter((step) => step !== 'true');
}

/** The check of `type`, and the subject once it has passed. */
export function typeGate(node: SchemaNode, subject: Subject): [Code, Subject] {
  const onlyObjects = factsOf(node).types === typeBits.object;
  const allowed: JsonType[] | undefined = onlyObjects ? ['object'] : node.types;
  const types = subject.types & (onlyObjects ? typeBits.object : declaredTypes(node));
  return [allowed ? typeCheck(allowed, subject) : 'true', { ...subject, types }];
}

/** The checks for every type but objects. */
export function valueSteps(node: SchemaNode, subject: Subject): Code[] {
  return [scalarChecks(node, subject), ...arraySteps(node, subject)];
}

/** The checks of the subschemas that apply to the same value. */
export function appliedSteps(node: SchemaNode, subject: Subject): Code[] {
  const steps = alwaysApplied(node).flatMap(
    (member) => inlineSteps(resolve(member), subject) ?? [check(member, subject)],
  );
  if (node.anyOf) steps.push(unionCheck(node, 'anyOf', subject));
  if (node.oneOf) steps.push(unionCheck(node, 'oneOf', subject));
  if (node.not) steps.push(...negations(node.not, subject));
  if (node.conditional) {
    const { condition, whenTrue, whenFalse } = node.conditional;
    const branch = (schema?: SchemaNode): Code => (schema ? check(schema, subject) : 'true');
    steps.push(choose(check(condition, silent(subject)), branch(whenTrue), branch(whenFalse)));
  }
  return steps;
}

function negations(schema: SchemaNode, subject: Subject): Code[] {
  const node = resolve(schema);
  const { report } = subject;
  if (node.anyOf && !isShared(node) && hasOnly(node, 'anyOf')) {
    return node.anyOf.flatMap((arm) => negations(arm, subject));
  }
  if (node.required?.length && isOwnObject(subject) && hasOnly(node, 'required')) {
    return [
      or(...node.required.map(lacks), fault('forbidden', report, ...node.required.map(quote))),
    ];
  }
  if (isAnything(node)) return [report ? helper('nothing', subject.value, report) : 'false'];
  return [or(not(check(node, silent(subject))), fault('excluded', report, quote(describe(node))))];
}
