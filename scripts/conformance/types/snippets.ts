import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strictestOptions, typeErrors } from '../../type-errors.js';

/** One-line statements that are compiled together, each with a verdict of its own. */
export class Snippets {
  readonly #lines: string[] = [];
  #errors: Map<number, string> | undefined;

  /** Returns a function that, after `compile`, gives the statement's errors, or `''`. */
  add(statement: string): () => string {
    const number = this.#lines.push(`{ ${statement} }`);
    return () => {
      if (!this.#errors) throw new Error('The snippets have not been compiled.');
      return this.#errors.get(number) ?? '';
    };
  }

  /** `compile` under the strictest options. Users get only the runtime's declarations to compile. */
  compileStrictly(folder: string): string {
    const errors = this.compile(folder, [], undefined, strictestOptions).split(/\n(?=\S)/);
    return errors.filter((error) => !/^\.\.\/.*\/runtime\/\S+\(/.test(error)).join('\n');
  }

  /** Runs `tsc` on the folder and the statements. Returns the errors in the folder's own files. */
  compile(folder: string, imports: string[] = [], compiler?: string, options?: object): string {
    writeFileSync(join(folder, 'snippets.ts'), [...this.#lines, ...imports].join('\n'));
    const errors = (this.#errors = new Map<number, string>());
    const elsewhere: string[] = [];
    for (const error of typeErrors(folder, compiler, options).split(/\n(?=\S)/)) {
      const [, line, message] = /^snippets\.ts\((\d+),\d+\): error (.*)/s.exec(error) ?? [];
      const number = Number(line);
      if (number <= this.#lines.length) errors.set(number, (errors.get(number) ?? '') + message);
      else elsewhere.push(error);
    }
    return elsewhere.join('\n');
  }
}

/** A statement that assigns a JSON value to a type of the module at `path`. */
export function assignment(path: string, name: string, value: unknown): string {
  return `const value: ${typeOf(path, name)} = ${JSON.stringify(value)}; void value;`;
}

export function typeOf(path: string, name: string): string {
  return `import(${JSON.stringify(path.replace(/\.ts$/, '.js'))}).${name}`;
}
