import type { Statement } from './engine.js';
import type { Dialect } from './types.js';

/** SQL text with its values kept apart. The runtime's own queries need no query builder. */
export class Sql {
  readonly #texts: readonly string[];
  readonly #values: readonly unknown[];

  constructor(texts: readonly string[], values: readonly unknown[]) {
    this.#texts = texts;
    this.#values = values;
  }

  compile(dialect: Dialect): Statement {
    const parameters: unknown[] = [];
    const text = this.#write((value) => {
      parameters.push(value);
      return dialect === 'postgres' ? `$${parameters.length}` : '?';
    });
    return { sql: text, parameters, isRead: text.startsWith('select') };
  }

  #write(bind: (value: unknown) => string): string {
    const write = (value: unknown): string => {
      if (value instanceof Sql) return value.#write(bind);
      return Array.isArray(value) ? `(${value.map(bind).join(', ')})` : bind(value);
    };
    return this.#texts.reduce((text, next, at) => text + write(this.#values[at - 1]) + next);
  }
}

/** Each value becomes a parameter, a list becomes `(?, ?)`, and other `sql` is put in as it is. */
export function sql(texts: TemplateStringsArray, ...values: unknown[]): Sql {
  return new Sql(texts, values);
}
