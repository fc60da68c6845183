import type { SchemaDocument } from '../../model/types.js';
import { Imports } from '../imports.js';
import { layout } from '../layout.js';
import { importPath, quote } from '../source.js';
import { armGuards } from './arm-guards.js';
import { ValidatorModule } from './module.js';

export interface ValidatorOptions {
  /** Without types, a guard returns a plain boolean. */
  hasTypes: boolean;
  /** Leaves out what people call, for schemas that only other generated code uses. */
  checksOnly?: boolean;
  /** The import path from the output folder to the project's root. */
  rootPath: string;
}

/** The text of `validators/<module>.ts`. */
export function emitValidators(
  document: SchemaDocument,
  { hasTypes, checksOnly, rootPath }: ValidatorOptions = { hasTypes: true, rootPath: '..' },
): string {
  const { named } = document;
  const declared = named.flatMap(({ name }) => [`check${name}`, `${name}Schema`]);
  const imports = new Imports(['v', 'Array', ...declared]);
  const typesFile = importPath(layout.validators(document), layout.types(document));
  const typeOf = (name: string) => (hasTypes ? imports.type(name, typesFile) : undefined);
  const entryPoints = checksOnly ? [] : named.map(({ name }) => entryPointsOf(name, typeOf(name)));
  const module = new ValidatorModule(document, imports, rootPath);
  for (const node of named) module.exportCheck(node);
  if (!checksOnly) entryPoints.push(...armGuards(document, module, typeOf));
  const support = importPath(layout.validators(document), layout.support('validation'));
  const code = entryPoints.join('') + module.toString();
  return `import * as v from ${quote(support)};\n${imports.toString()}${module.formatImports}${code}`;
}

function entryPointsOf(name: string, type: string | undefined): string {
  const declaration = `export const ${name}Schema =`;
  const schema = `/* @__PURE__ */ v.standardSchema<${type ?? 'unknown'}>(validate${name});`;
  return `
export function is${name}(value: unknown): ${type ? `value is ${type}` : 'boolean'} {
  return v.confirm(check${name}(value), check${name}, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validate${name}(value: unknown): v.Issue[] {
  return v.issues(check${name}(value), check${name}, value);
}

${declaration}${declaration.length + schema.length < 100 ? ' ' : '\n  '}${schema}
`;
}
