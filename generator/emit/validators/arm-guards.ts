import { namedArmsOf } from '../../model/shape/named-arms.js';
import type { SchemaDocument } from '../../model/types.js';
import type { Linker } from './print.js';

/** A guard for each named arm of a union: the value is valid as a whole, and is of that arm. */
export function armGuards(
  document: SchemaDocument,
  linker: Linker,
  typeOf: (name: string) => string | undefined,
): string[] {
  return namedArmsOf(document).map(({ name, owner, trail }) => {
    const type = typeOf(name);
    const tests = [
      'v.object(whole, report)',
      `${linker.routine({ kind: 'check', node: owner })}(whole, report)`,
      ...trail.map((node) => `${linker.routine({ kind: 'armCheck', node })}(whole, report)`),
    ];
    return `
export function is${name}(value: unknown): ${type ? `value is ${type}` : 'boolean'} {
  const check = (whole: unknown, report?: v.Report): boolean =>
    ${tests.join(' &&\n    ')};
  return v.confirm(check(value), check, value);
}
`;
  });
}
