import * as runtime from '../../../runtime/validation/index.js';
import type { Issue } from '../../../runtime/validation/issue.js';
import { memoize } from '../../model/collections.js';
import type { SchemaNode } from '../../model/types.js';
import type { Routine } from './code.js';
import { resolve } from './inspect.js';
import { Printer } from './print.js';
import { bodyOf, companionOf } from './routines.js';

export interface Validator {
  is: (value: unknown) => boolean;
  validate: (value: unknown) => Issue[];
}

type Compiled = runtime.Check;

const compiledFor = memoize(
  (_node: SchemaNode): Partial<Record<Routine['kind'], Compiled>> => ({}),
);

/** The validator that would be emitted for a schema. Each part is compiled when a value reaches it. */
export function compileValidator(schema: SchemaNode): Validator {
  const root: Routine = { kind: 'check', node: resolve(schema) };
  const check: Compiled = (value, report) => compile(root)(value, report);
  return {
    is: (value) => runtime.confirm(check(value), check, value),
    validate: runtime.validator(check),
  };
}

function compile(routine: Routine): Compiled {
  return (compiledFor(routine.node)[routine.kind] ??= evaluate(routine));
}

function evaluate(routine: Routine): Compiled {
  const callees: Compiled[] = [];
  const slots = new Map<Routine, number>();
  const constants = new Map<string, string>();
  const printer = new Printer({
    routine(callee) {
      const slot = slots.get(callee) ?? callees.length;
      slots.set(callee, slot);
      callees[slot] ??= (value, report) => (callees[slot] = compile(callee))(value, report);
      return `callees[${slot}]`;
    },
    // The user's TypeScript cannot be loaded here, so such a format counts as an annotation.
    formatCheck: () => '() => true',
    constant(name, text) {
      const unique = constants.get(text) ?? `${name}${constants.size}`;
      constants.set(text, unique);
      return unique;
    },
  });
  const body = printer.lines(bodyOf(routine));
  const declarations = [...constants].map(([text, name]) => `const ${name} = ${text};\n`).join('');
  const source = `${declarations}return (value, ${companionOf(routine)}) => {\n${body}};`;
  // oxlint-disable-next-line typescript/no-implied-eval -- Schema text is in it only as literals.
  const link = new Function('v', 'callees', source) as (...scope: unknown[]) => Compiled;
  return link(runtime, callees);
}
