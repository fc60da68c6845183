import type { SchemaDocument } from '../../model/types.js';
import { Imports } from '../imports.js';
import { layout } from '../layout.js';
import { importPath } from '../source.js';
import { ValidatorModule } from './module.js';

/** The text of `validators/<module>.ts`. */
export function emitValidators(document: SchemaDocument): string {
  const { name, named, root } = document;
  const imports = new Imports(['v', 'Array', ...named.map((node) => `check${node.name}`)]);
  const typesFile = importPath(layout.validators(document), layout.types(document));
  const type = imports.type(name, typesFile);
  const module = new ValidatorModule(document, imports);
  for (const node of named) module.exportCheck(node);
  const check = module.routine({ kind: 'check', node: root });
  return `import * as v from 'adcp-codegen/runtime/validation';
${imports.toString()}
export function is${name}(value: unknown): value is ${type} {
  return v.confirm(${check}(value), ${check}, value);
}

/** What is wrong with the value; empty if it is valid. */
export function validate${name}(value: unknown): v.Issue[] {
  return v.issues(${check}(value), ${check}, value);
}

export const ${name}Schema: v.StandardSchema<${type}> =
  /* @__PURE__ */ v.standardSchema(validate${name});
${module.toString()}`;
}
