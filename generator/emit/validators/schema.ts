import { guaranteesOf } from '../../model/analysis/guarantees.js';
import { declaredTypes, typeBits } from '../../model/analysis/json-types.js';
import { alwaysApplied, hasOnly, isAnything } from '../../model/graph.js';
import type { JsonType, SchemaNode } from '../../model/types.js';
import { quote } from '../source.js';
import { arrayCheck } from './arrays.js';
import { and, call, choose, fault, helper, not, or, routine, type Code } from './code.js';
import { describe } from './describe.js';
import { isTypeOnly, resolve } from './inspect.js';
import { allOf } from './merge.js';
import { needsLoop, objectSteps, readsFields } from './objects.js';
import { wrapperOf } from './repeats.js';
import { scalarChecks, typeCheck, typeHelper } from './scalars.js';
import { isOwnObject, lacks, partial, silent, type Subject } from './subject.js';
import { unionCheck } from './unions.js';
import { ownShare, undescribedCheck } from './whole.js';

/** The most arms or members that one function spells out. TypeScript refuses a very long one. */
export const maxWrittenOut = 100;

const containerTypes = typeBits.object | typeBits.array;

/** A function that checks the schema, to call or to pass on. */
export function checkOf(schema: SchemaNode, subject?: Subject): Code {
  const node = resolve(schema);
  if (node.never) return 'v.nothing';
  if (isAnything(node)) return 'v.json';
  if (subject && isOwnObject(subject) && !isShared(node)) {
    return routine(subject.isWhole ? 'armCheck' : 'objectCheck', node);
  }
  const type = node.types?.length === 1 ? node.types[0] : undefined;
  const isScalar = type !== undefined && type !== 'object' && type !== 'array';
  return isScalar && isTypeOnly(node) ? `v.${typeHelper(type)}` : routine('check', node);
}

export function isShared(node: SchemaNode): boolean {
  return node.name !== undefined || wrapperOf(node) !== undefined;
}

/** An expression that checks the subject: written out if that is short, else a call. */
export function check(schema: SchemaNode, subject: Subject): Code {
  const node = resolve(schema);
  const steps = inlineSteps(node, subject);
  // `&&` stops at the first fault, which would hide those of the other steps.
  const hidesFaults = steps && steps.length > 1 && subject.report && isOwnObject(subject);
  return steps && !hidesFaults ? and(...steps) : callCheck(node, subject);
}

export function callCheck(schema: SchemaNode, subject: Subject): Code {
  const { value, report, isWhole } = subject;
  if (isAnything(schema)) return isWhole ? helper('json', value) : 'true';
  if (resolve(schema).never && !report) return 'false';
  return call(checkOf(schema, subject), value, report);
}

function inlineSteps(node: SchemaNode, subject: Subject): Code[] | undefined {
  if (node.never || (isShared(node) && !isTypeOnly(node))) return undefined;
  if (isAnything(node)) return undefined;
  const branches = node.anyOf ?? node.oneOf ?? node.not ?? node.conditional;
  // Written-out tests of `value` narrow its type, which is safe only once that type is settled.
  const fits = isOwnObject(subject)
    ? !subject.isWhole && !needsLoop(node)
    : subject.value !== 'value' && !branches && !readsFields(node);
  if (!fits) return undefined;
  const [gate, narrowed] = typeGate(node, subject);
  // Most fields ask for no more than a string or a number.
  if ((narrowed.types & containerTypes) === 0 && isTypeOnly(node)) return [gate];
  const fields = isOwnObject(narrowed) ? objectSteps(node, narrowed, false) : [];
  return [gate, ...fields, ...otherSteps(node, narrowed, false)].filter((step) => step !== 'true');
}

/** The check of `type`, and the subject once it has passed. */
export function typeGate(node: SchemaNode, subject: Subject): [Code, Subject] {
  const own = declaredTypes(node);
  const onlyObjects = (own & typeBits.object) !== 0 && guaranteesOf(node).types === typeBits.object;
  const allowed: JsonType[] | undefined = onlyObjects ? ['object'] : node.types;
  const types = subject.types & (onlyObjects ? typeBits.object : own);
  return [allowed ? typeCheck(allowed, subject) : 'true', { ...subject, types }];
}

/** Every check but that of the type and those of an object's fields. `undescribedCheck` is first. */
export function otherSteps(node: SchemaNode, subject: Subject, hasLoop: boolean): Code[] {
  const own = ownShare(node, subject);
  return [
    undescribedCheck(node, own, hasLoop),
    scalarChecks(node, subject),
    arrayCheck(node, own),
    ...appliedSteps(node, subject),
  ];
}

/** The checks of the subschemas that apply to the same value. */
function appliedSteps(node: SchemaNode, given: Subject): Code[] {
  const subject = partial(given);
  const steps = memberSteps(alwaysApplied(node), subject);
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

function memberSteps(members: readonly SchemaNode[], subject: Subject): Code[] {
  if (members.length <= maxWrittenOut) {
    return members.flatMap((member) => {
      const inlined = isOwnObject(subject) ? inlineSteps(resolve(member), subject) : undefined;
      return inlined ?? [callCheck(member, subject)];
    });
  }
  return members.flatMap((first, index) => {
    if (index % maxWrittenOut !== 0) return [];
    return callCheck(allOf(first, ...members.slice(index + 1, index + maxWrittenOut)), subject);
  });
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
