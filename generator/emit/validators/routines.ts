import { typeBits } from '../../model/analysis/json-types.js';
import { hasOnly } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';
import { and, helper, line, not, or, routine, type Code, type Line, type Routine } from './code.js';
import { marker } from './evaluated.js';
import { mergeFields } from './merge.js';
import { fieldLoop } from './field-loop.js';
import { needsLoop, objectSteps } from './objects.js';
import { wrapperOf } from './repeats.js';
import { otherSteps, typeGate } from './schema.js';
import { partial, silent, subjectOf, type Subject } from './subject.js';
import { tagSwitch } from './unions.js';
import { ownShare } from './whole.js';

const anyValue = subjectOf('value', 'report');
const anObject: Subject = { ...anyValue, types: typeBits.object };

/** A routine's statements, which are both TypeScript and JavaScript. */
export function bodyOf({ kind, node }: Routine): Line[] {
  switch (kind) {
    case 'check': {
      const wrapper = wrapperOf(node);
      if (!wrapper) return checkBody(node, anyValue);
      return [
        line(1, 'return ', helper(wrapper, routine('wrapped', node), 'value', 'report'), ';'),
      ];
    }
    case 'test':
      return checkBody(node, silent(partial(anyValue)));
    case 'wrapped':
      return checkBody(node, partial(anyValue));
    case 'armCheck':
      return checkBody(node, anObject);
    case 'objectCheck':
      return checkBody(node, partial(anObject));
    case 'anyOf':
    case 'oneOf':
      return tagSwitch(node, kind, anObject);
    case 'markFields':
    case 'markOwnFields':
      return marker(node, 'unevaluatedProperties', kind === 'markOwnFields');
    case 'markItems':
    case 'markOwnItems':
      return marker(node, 'unevaluatedItems', kind === 'markOwnItems');
  }
}

/** The second parameter; the first is always `value`. */
export function companionOf({ kind }: Routine): 'seen' | 'report' {
  return kind.startsWith('mark') ? 'seen' : 'report';
}

function checkBody(schema: SchemaNode, given: Subject): Line[] {
  if (schema.never) return [line(1, 'return ', helper('nothing', 'value', 'report'), ';')];
  const [gate, subject] = typeGate(schema, given);
  if (subject.types === 0) return [line(1, 'return ', gate, ';')];
  const isObject = subject.types === typeBits.object;
  const node = isObject ? mergeFields(schema) : schema;
  const { isWhole } = ownShare(node, subject);
  const mayBeObject = (subject.types & typeBits.object) !== 0;
  // A bag such as `context` is in most messages, and a loop of its own stays tuned to its shapes.
  const isBag =
    isObject && node.name !== undefined && hasOnly(node, 'types', 'additionalProperties');
  const hasLoop =
    mayBeObject && (needsLoop(node) || (isWhole && (isBag || node.properties !== undefined)));
  const fieldSteps = mayBeObject
    ? objectSteps(node, { ...anObject, report: given.report }, hasLoop)
    : [];
  const others = otherSteps(node, subject, hasLoop);
  // The loop has walked an object, so only other values are left to be seen to be JSON.
  const otherwise = hasLoop && !isObject ? (others.shift() ?? 'true') : 'true';
  const steps = (isObject ? [...fieldSteps, ...others] : others).filter((step) => step !== 'true');
  if (!given.report && !hasLoop) {
    const isOther = isObject ? 'false' : not(helper('object', 'value'));
    return [line(1, 'return ', and(gate, or(isOther, and(...fieldSteps)), ...others), ';')];
  }
  const loop = hasLoop
    ? fieldLoop(node, isObject ? 1 : 2, isWhole, isObject ? steps : fieldSteps)
    : [];
  const lines = isObject ? loop : ifObject([...loop, ...statements(fieldSteps, 2)], otherwise);
  const last = steps.pop() ?? 'true';
  lines.push(...statements(steps, 1));
  if (lines.length === 0) return [line(1, 'return ', and(gate, last), ';')];
  const opening = gate === 'true' ? [] : [line(1, 'if (', not(gate), ') return false;')];
  return [...opening, ...lines, line(1, 'return ', last, ';')];
}

/** For a schema that lets other types through. */
function ifObject(body: Line[], otherwise: Code): Line[] {
  if (body.length === 0) return [];
  const end =
    otherwise === 'true' ? line(1, '}') : line(1, '} else if (', not(otherwise), ') return false;');
  return [line(1, 'if (v.object(value)) {'), ...body, end];
}

function statements(steps: readonly Code[], depth: number): Line[] {
  return steps
    .filter((step) => step !== 'true')
    .map((step) => line(depth, 'if (', and(not(step), '!report'), ') return false;'));
}
