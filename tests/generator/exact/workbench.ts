import { join } from 'node:path';
import { fieldTableOf } from '../../../generator/emit/fields/index.js';
import { layout } from '../../../generator/emit/layout.js';
import { draftTypes } from '../../../generator/emit/types/index.js';
import { compileValidator } from '../../../generator/emit/validators/in-process.js';
import { loadModelFromFiles } from '../../../generator/load/index.js';
import { assignment, Snippets, typeOf } from '../../../scripts/conformance/types/snippets.js';
import { repoRoot, tempFolder, writeTree } from '../../support/tree.js';

export const text = { type: 'string' };
export const number = { type: 'number' };

// A literal with a `then` key would look like a promise to the linter.
export const rule = (...parts) =>
  Object.fromEntries(parts.map((part, index) => [['if', 'then', 'else'][index], part]));

/** Holds the types of many small trees, and values to try on them, for one run of `tsc`. */
export class Workbench {
  #folder = tempFolder();
  #snippets = new Snippets();
  #count = 0;

  /** The entry schema is `root.json`. */
  async add(files) {
    const { model } = loadModelFromFiles(files);
    const prefix = `./tree${this.#count++}`;
    for (const document of model.documents) {
      const file = `${prefix}/${layout.types(document)}`;
      writeTree(this.#folder, { [file]: await draftTypes(document).print() });
    }
    const { root } = model.documents.find(({ path }) => path === 'root.json');
    const module = `${prefix}/types/root.ts`;
    const validator = compileValidator(root);
    return {
      root,
      table: fieldTableOf(root),
      isValid: (value) => validator.is(value),
      assign: (value) => this.#snippets.add(assignment(module, 'Root', value)),
      assignType: (type) =>
        this.#snippets.add(`void ((given: ${type}): ${typeOf(module, 'Root')} => given);`),
      /** Tries a value as a handler's reply is tried. */
      check: (value) => {
        const call = `exact(${JSON.stringify(value)})`;
        return this.#snippets.add(`const value: ${typeOf(module, 'Root')} = ${call}; void value;`);
      },
    };
  }

  compile() {
    const imports = `import { exact } from ${JSON.stringify(join(repoRoot, 'runtime/exact.js'))}; void exact;`;
    return this.#snippets.compile(this.#folder, [imports]);
  }
}
