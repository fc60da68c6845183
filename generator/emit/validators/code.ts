import type { Json } from '../../../runtime/json.js';
import type * as runtime from '../../../runtime/validation/index.js';
import type { FormatCheck, SchemaNode } from '../../model/types.js';
import { literal, quote } from '../source.js';

/** A generated function. One schema may need several kinds. */
export interface Routine {
  kind:
    | 'check'
    /** A check whose caller knows that the value is an object. */
    | 'objectCheck'
    /** The same, for an arm of a union that leaves it to the arm to see that all is JSON. */
    | 'armCheck'
    /** Only a verdict, on a value that another check judges as a whole. */
    | 'test'
    /** The body of a check that is entered through `recursive` or `once`. */
    | 'wrapped'
    /** The switch on a union's tag. */
    | 'anyOf'
    | 'oneOf'
    /** What the schema evaluates, for `unevaluated*`; the `Own` kinds leave out its own. */
    | 'markFields'
    | 'markItems'
    | 'markOwnFields'
    | 'markOwnItems';
  node: SchemaNode;
}

/** An expression. Routines and constants get their names only when it is printed. */
export type Code =
  | string
  | { op: '&&' | '||' | '+' | 'list'; parts: Code[] }
  | { op: '!'; operand: Code }
  | { op: '?'; test: Code; whenTrue: Code; whenFalse: Code }
  | { op: 'call'; callee: Code; parts: Code[] }
  | { op: 'compare'; left: Code; isEqual: boolean; right: string }
  /** Whether `value` has a field. A loop over its keys may note that in a `flag`. */
  | { op: 'has'; key: string; field: string; isPresent: boolean; flag?: string }
  | { op: 'routine'; routine: Routine }
  | { op: 'formatCheck'; check: FormatCheck }
  | { op: 'constant'; name: string; value: Code };

/** A statement, or the start or end of one. */
export interface Line {
  depth: number;
  before: string;
  code?: Code;
  after?: string;
}

export function line(depth: number, before: string, code?: Code, after?: string): Line {
  return { depth, before, code, after };
}

function join(op: '&&' | '||', neutral: string, decisive: string, operands: Code[]): Code {
  const parts: Code[] = [];
  for (const operand of operands) {
    if (operand === decisive) return decisive;
    if (operand === neutral) continue;
    if (typeof operand === 'string' || (operand.op !== op && operand.op !== 'has')) {
      parts.push(operand);
      continue;
    }
    for (const part of 'parts' in operand ? operand.parts : [operand]) {
      // A second test of one field's presence either repeats the first or settles the whole.
      const earlier =
        isPresence(part) && parts.filter(isPresence).find(({ key }) => key === part.key);
      if (!earlier) parts.push(part);
      else if (earlier.isPresent !== part.isPresent) return decisive;
    }
  }
  return parts.length > 1 ? { op, parts } : (parts[0] ?? neutral);
}

function isPresence(code: Code): code is Extract<Code, { op: 'has' }> {
  return typeof code !== 'string' && code.op === 'has';
}

export function and(...operands: Code[]): Code {
  return join('&&', 'true', 'false', operands);
}

export function or(...operands: Code[]): Code {
  return join('||', 'false', 'true', operands);
}

export function not(operand: Code): Code {
  if (operand === 'true') return 'false';
  if (operand === 'false') return 'true';
  if (typeof operand === 'string') return { op: '!', operand };
  if (operand.op === '!') return operand.operand;
  if (operand.op === 'compare') return { ...operand, isEqual: !operand.isEqual };
  if (operand.op === 'has') return { ...operand, isPresent: !operand.isPresent };
  if (operand.op === '||') return and(...operand.parts.map(not));
  return { op: '!', operand };
}

/** The expression and all that are inside it. */
export function walk(code: Code): Code[] {
  const found = [code];
  for (const each of found) {
    if (typeof each === 'string') continue;
    if ('parts' in each) found.push(...each.parts);
    else if (each.op === '!') found.push(each.operand);
    else if (each.op === '?') found.push(each.test, each.whenTrue, each.whenFalse);
    else if (each.op === 'compare') found.push(each.left);
  }
  return found;
}

export function choose(test: Code, whenTrue: Code, whenFalse: Code): Code {
  if (test === 'true' || whenTrue === whenFalse) return whenTrue;
  if (test === 'false') return whenFalse;
  if (whenFalse === 'true') return or(not(test), whenTrue);
  if (whenFalse === 'false') return and(test, whenTrue);
  return whenTrue === 'true' ? or(test, whenFalse) : { op: '?', test, whenTrue, whenFalse };
}

export function equals(left: Code, right: string): Code {
  return { op: 'compare', left, isEqual: true, right };
}

/** An `undefined` argument is left out: it is the report of a check that gives none. */
export function call(callee: Code, ...args: (Code | undefined)[]): Code {
  return { op: 'call', callee, parts: args.filter((arg) => arg !== undefined) };
}

export type HelperName = keyof typeof runtime;

/** Calls a function of the runtime, which generated code knows as `v`. */
export function helper(name: HelperName, ...args: (Code | undefined)[]): Code {
  return call(`v.${name}`, ...args);
}

/** Calls a function that only explains a fault. Without a report, it is plain `false`. */
export function fault(name: HelperName, report: string | undefined, ...args: Code[]): Code {
  return report === undefined ? 'false' : helper(name, report, ...args);
}

export function routine(kind: Routine['kind'], node: SchemaNode): Code {
  return { op: 'routine', routine: { kind, node } };
}

export function list(parts: Code[]): Code {
  return { op: 'list', parts };
}

export function strings(texts: Iterable<string>): Code {
  return list(Array.from(texts, quote));
}

export function constant(name: string, value: Code): Code {
  return { op: 'constant', name, value };
}

export function choices(values: Iterable<Json>): Code {
  return constant('choices', call('/* @__PURE__ */ v.choices', list(Array.from(values, literal))));
}
