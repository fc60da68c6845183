import type { SchemaNode } from '../../model/types.js';
import { and, helper, line, not, routine, type Code, type Line, type Routine } from './code.js';
import { marker } from './evaluated.js';
import { typeBits } from './facts.js';
import { fieldLoop, needsLoop, objectSteps, readsFields } from './objects.js';
import { runsOnce } from './repeats.js';
import { appliedSteps, typeGate, valueSteps } from './schema.js';
import { subjectOf, type Subject } from './subject.js';
import { tagSwitch } from './unions.js';

const anyValue = subjectOf('value', 'report');
const anObject: Subject = { ...anyValue, types: typeBits.object };

/** A routine's statements, which are both TypeScript and JavaScript. */
export function bodyOf({ kind, node }: Routine): Line[] {
  switch (kind) {
    case 'check':
      if (!runsOnce(node)) return checkBody(node, anyValue);
      return [
        line(1, 'return ', helper('once', routine('uncached', node), 'value', 'report'), ';'),
      ];
    case 'uncached':
      return checkBody(node, anyValue);
    case 'objectCheck':
      return checkBody(node, anObject);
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

function checkBody(node: SchemaNode, given: Subject): Line[] {
  if (node.never) return [line(1, 'return ', helper('nothing', 'value', 'report'), ';')];
  const [gate, subject] = typeGate(node, given);
  if (subject.types === 0) return [line(1, 'return ', gate, ';')];
  const lines: Line[] = [];
  let steps: Code[] = [];
  if (subject.types === typeBits.object) {
    if (needsLoop(node)) lines.push(...fieldLoop(node, 1));
    steps = objectSteps(node, subject);
  } else if (subject.types & typeBits.object && readsFields(node)) {
    lines.push(...objectBlock(node));
  }
  steps = [...steps, ...valueSteps(node, subject), ...appliedSteps(node, subject)];
  steps = steps.filter((step) => step !== 'true');
  const last = steps.pop() ?? 'true';
  lines.push(...statements(steps, 1));
  if (lines.length === 0) return [line(1, 'return ', and(gate, last), ';')];
  const opening = gate === 'true' ? [] : [line(1, 'if (', not(gate), ') return false;')];
  return [...opening, ...lines, line(1, 'return ', last, ';')];
}

/** The keywords for objects, in a schema that lets other types through. */
function objectBlock(node: SchemaNode): Line[] {
  const loop = needsLoop(node) ? fieldLoop(node, 2) : [];
  const body = [...loop, ...statements(objectSteps(node, anObject), 2)];
  return body.length > 0 ? [line(1, 'if (v.object(value)) {'), ...body, line(1, '}')] : [];
}

function statements(steps: readonly Code[], depth: number): Line[] {
  return steps
    .filter((step) => step !== 'true')
    .map((step) => line(depth, 'if (', and(not(step), '!report'), ') return false;'));
}
