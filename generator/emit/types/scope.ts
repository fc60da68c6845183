import { pascalCase } from '../../model/names.js';
import type { NamedNode, SchemaDocument } from '../../model/types.js';
import { Imports } from '../imports.js';
import { layout } from '../layout.js';
import { importPath } from '../source.js';

/** The names that json-schema-to-typescript would number rather than declare. */
const builtIns = new Set(['Array', 'Map', 'Object', 'Promise', 'RegExp', 'Set', 'Symbol']);

/** A name that json-schema-to-typescript prints as it is. */
function printable(name: string): string {
  const plain = name
    .replaceAll(/[^\w]/g, '')
    .replaceAll(/[\d_][a-z]/g, (pair) => pair.toUpperCase());
  return /^[A-Z]/.test(plain) && !builtIns.has(plain) ? plain : `Schema${plain}`;
}

/** The names in one types file. */
export class Scope {
  readonly #taken: Set<string>;
  readonly #declared = new Map<string, string>();
  readonly #imports: Imports;

  constructor(private readonly document: SchemaDocument) {
    const names = document.named.map(({ name }) => name);
    this.#taken = new Set([...names, ...names.map((name) => `${name}Values`)]);
    for (const name of names) {
      this.#declared.set(name, printable(name) === name ? name : this.#claim(name));
    }
    this.#imports = new Imports(this.#taken);
  }

  nameOf({ name, document }: NamedNode): string {
    if (document === this.document) return this.#declared.get(name) ?? name;
    const local = this.#imports.type(
      name,
      importPath(layout.types(this.document), layout.types(document)),
    );
    this.#taken.add(local);
    return local;
  }

  /** Names a type that has none in the schema. Call it only once all imports are made. */
  invent(path: string[]): string {
    return this.#claim(path.map(pascalCase).join('').slice(0, 120));
  }

  get imports(): string {
    return this.#imports.toString();
  }

  /** Gives their own names to the types that are declared under another. */
  get renamedExports(): string {
    return [...this.#declared]
      .filter(([name, declared]) => name !== declared)
      .map(([name, declared]) => `export type { ${declared} as ${name} };\n`)
      .join('');
  }

  #claim(wanted: string): string {
    const stem = printable(wanted);
    let name = stem;
    for (let count = 2; this.#taken.has(name); count++) name = `${stem}Variant${count}`;
    this.#taken.add(name);
    return name;
  }
}
