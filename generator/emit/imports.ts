import { globalNames } from '../model/globals.js';
import { pascalCase } from '../model/names.js';
import { fitted, quote } from './source.js';

type ImportedNames = Map<string, { local: string; isType: boolean }>;

/** The imports of one generated file. A taken or global name is aliased after its module's path. */
export class Imports {
  readonly #taken: Set<string>;
  readonly #defaults: string[] = [];
  readonly #modules = new Map<string, ImportedNames>();

  /** `declared` are the names that the file itself declares or relies on. */
  constructor(declared: Iterable<string> = []) {
    this.#taken = new Set(declared);
  }

  /** Imports a value, and returns the name that it has in this file. */
  value(name: string, specifier: string): string {
    return this.#add(name, specifier, false);
  }

  type(name: string, specifier: string): string {
    return this.#add(name, specifier, true);
  }

  default(name: string, specifier: string): string {
    const local = this.#freeName(name, specifier);
    this.#taken.add(local);
    this.#defaults.push(`import ${local} from ${quote(specifier)};\n`);
    return local;
  }

  /** The import statements, packages first, each ending in a line break. */
  toString(): string {
    const specifiers = [...this.#modules.keys()].sort();
    const packages = specifiers.filter((specifier) => !specifier.startsWith('.'));
    const named = [...new Set([...packages, ...specifiers])].map((s) => this.#statement(s));
    return [...named, ...this.#defaults].join('');
  }

  #add(name: string, specifier: string, isType: boolean): string {
    const names: ImportedNames = this.#modules.get(specifier) ?? new Map();
    const known = names.get(name);
    const local = known?.local ?? this.#freeName(name, specifier);
    this.#taken.add(local);
    names.set(name, { local, isType: isType && (known?.isType ?? true) });
    this.#modules.set(specifier, names);
    return local;
  }

  #freeName(name: string, specifier: string): string {
    if (!this.#taken.has(name) && !globalNames.has(name)) return name;
    const path = specifier.replace(/\.js$/, '').split('/');
    const folder = path.at(-2) ?? '.';
    let alias = `${name}From${pascalCase(/\w/.test(folder) ? folder : (path.at(-1) ?? ''))}`;
    while (this.#taken.has(alias)) alias += '_';
    return alias;
  }

  #statement(specifier: string): string {
    const entries = [...(this.#modules.get(specifier) ?? [])].sort(([a], [b]) => (a < b ? -1 : 1));
    const onlyTypes = entries.every(([, { isType }]) => isType);
    const names = entries.map(([name, { local, isType }]) => {
      return `${isType && !onlyTypes ? 'type ' : ''}${name}${local === name ? '' : ` as ${local}`}`;
    });
    const [start, end] = [`import ${onlyTypes ? 'type ' : ''}`, ` from ${quote(specifier)};`];
    const room = names.length === 1 ? Infinity : 100 - start.length - end.length;
    return `${start}${fitted('{}', names, room)}${end}\n`;
  }
}
