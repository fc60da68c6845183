import { memoize } from '../../model/collections.js';
import { globalNames } from '../../model/globals.js';
import { pascalCase } from '../../model/names.js';
import { namedArmsOf } from '../../model/shape/named-arms.js';
import type { NamedNode, SchemaDocument } from '../../model/types.js';
import { Imports } from '../imports.js';
import { layout } from '../layout.js';
import { importPath } from '../source.js';

/** A name that json-schema-to-typescript prints as it is, and that hides no global. */
function printable(name: string): string {
  const plain = name
    .replaceAll(/[^\w]/g, '')
    .replaceAll(/[\d_][a-z]/g, (pair) => pair.toUpperCase());
  return /^[A-Z]/.test(plain) && !globalNames.has(plain) ? plain : `Schema${plain}`;
}

/**
 * The name under which each of a document's types is declared. A global's name gets the folder's
 * before it: `core/error.json` declares `CoreError`.
 */
const declaredNames = memoize((document: SchemaDocument): Map<string, string> => {
  const names = [...document.named, ...namedArmsOf(document)].map(({ name }) => name);
  const taken = new Set([...names, ...names.map((name) => `${name}Values`)]);
  const folder = pascalCase(document.module.split('/').at(-2) ?? '');
  const declare = (name: string) => claim(globalNames.has(name) ? folder + name : name, taken);
  return new Map(names.map((name) => [name, printable(name) === name ? name : declare(name)]));
});

function claim(wanted: string, taken: Set<string>): string {
  const stem = printable(wanted);
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem}Variant${count}`;
  taken.add(name);
  return name;
}

const maxNameParts = 7;

/** The names in one types file. */
export class Scope {
  readonly #taken: Set<string>;
  readonly #declared: Map<string, string>;
  readonly #imports: Imports;

  constructor(private readonly document: SchemaDocument) {
    this.#declared = declaredNames(document);
    this.#taken = new Set([...this.#declared].flatMap((pair) => [...pair, `${pair[0]}Values`]));
    this.#imports = new Imports(this.#taken);
  }

  nameOf({ name, document }: Pick<NamedNode, 'name' | 'document'>): string {
    if (document === this.document) return this.#declared.get(name) ?? name;
    const local = this.#imports.type(
      globalNames.has(name) ? (declaredNames(document).get(name) ?? name) : name,
      importPath(layout.types(this.document), layout.types(document)),
    );
    this.#taken.add(local);
    return local;
  }

  /** Names a type that has none in the schema. Call it only once all imports are made. */
  invent(path: string[]): string {
    const words = path.map(pascalCase);
    const kept = words.length > maxNameParts ? [words[0], ...words.slice(1 - maxNameParts)] : words;
    return claim(kept.join('').slice(0, 120), this.#taken);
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
}
