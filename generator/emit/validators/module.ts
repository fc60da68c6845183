import { posix } from 'node:path';
import { pascalCase } from '../../model/names.js';
import type { FormatCheck, NamedNode, SchemaDocument, SchemaNode } from '../../model/types.js';
import type { Imports } from '../imports.js';
import { layout } from '../layout.js';
import { importPath, quote } from '../source.js';
import type { Routine } from './code.js';
import { localName } from './local-names.js';
import { Printer, type Linker } from './print.js';
import { bodyOf, companionOf } from './routines.js';

/** No prefix is `check`, so a local name never meets an exported or an imported one. */
const forms: Record<Routine['kind'], { prefix: string; valueType: string }> = {
  check: { prefix: 'match', valueType: 'unknown' },
  armCheck: { prefix: 'match', valueType: 'v.Fields' },
  test: { prefix: 'match', valueType: 'unknown' },
  wrapped: { prefix: 'match', valueType: 'unknown' },
  objectCheck: { prefix: 'match', valueType: 'v.Fields' },
  anyOf: { prefix: 'pick', valueType: 'v.Fields' },
  oneOf: { prefix: 'pick', valueType: 'v.Fields' },
  markFields: { prefix: 'mark', valueType: 'v.Fields' },
  markOwnFields: { prefix: 'mark', valueType: 'v.Fields' },
  markItems: { prefix: 'mark', valueType: 'unknown[]' },
  markOwnItems: { prefix: 'mark', valueType: 'unknown[]' },
};

interface Local {
  name: string;
  /** Set if it was referred to while its own body was being written. */
  isRecursive: boolean;
}

/** Collects the declarations of one validators file. */
export class ValidatorModule implements Linker {
  readonly #printer = new Printer(this);
  readonly #constants = new Map<string, string>();
  readonly #functions: string[] = [];
  readonly #locals = new Map<SchemaNode, Partial<Record<Routine['kind'], Local>>>();
  readonly #imported = new Map<SchemaNode, string>();
  readonly #namesByText = new Map<string, string>();
  readonly #taken = new Set<string>();
  readonly #counts = new Map<string, number>();
  readonly #formatImports = new Map<FormatCheck, { local: string; statement: string }>();
  /** The schema whose check is being written. */
  #exported = '';

  constructor(
    private readonly document: SchemaDocument,
    private readonly imports: Imports,
    private readonly rootPath: string,
  ) {}

  get formatImports(): string {
    return Array.from(this.#formatImports.values(), ({ statement }) => statement).join('');
  }

  formatCheck(check: FormatCheck): string {
    const known = this.#formatImports.get(check);
    if (known) return known.local;
    const local = this.#claim(`format${pascalCase(check.name)}`);
    const toOut = posix.relative(posix.dirname(`/${layout.validators(this.document)}`), '/');
    const path = posix.join(toOut, this.rootPath, check.file).replace(/\.([cm]?)ts$/, '.$1js');
    const statement = `import { ${check.name} as ${local} } from ${quote(path)};\n`;
    this.#formatImports.set(check, { local, statement });
    return local;
  }

  exportCheck(node: NamedNode): void {
    this.#exported = node.name;
    const slot = this.#functions.push('') - 1;
    const text = this.#define({ kind: 'check', node });
    this.#functions[slot] = `\nexport function check${node.name}${text}`;
  }

  routine(routine: Routine): string {
    const { kind, node } = routine;
    if (kind !== 'check' || node.name === undefined) return this.#local(routine);
    if (node.document === this.document) return `check${node.name}`;
    const name = this.#imported.get(node) ?? this.#import(node);
    this.#imported.set(node, name);
    return name;
  }

  #import(node: SchemaNode): string {
    const specifier = importPath(
      layout.validators(this.document),
      layout.validators(node.document),
    );
    return this.imports.value(`check${node.name}`, specifier);
  }

  constant(name: string, text: string): string {
    const unique = this.#constants.get(text) ?? this.#claim(name);
    this.#constants.set(text, unique);
    return unique;
  }

  toString(): string {
    const constants = [...this.#constants].map(([text, name]) => `const ${name} = ${text};\n`);
    return (constants.length > 0 ? '\n' : '') + constants.join('') + this.#functions.join('');
  }

  #local(routine: Routine): string {
    const byKind = this.#locals.get(routine.node) ?? {};
    this.#locals.set(routine.node, byKind);
    const known = byKind[routine.kind];
    if (known) {
      known.isRecursive = true;
      return known.name;
    }
    const name = this.#claim(forms[routine.kind].prefix + localName(routine.node, this.#exported));
    const local: Local = (byKind[routine.kind] = { name, isRecursive: false });
    const slot = this.#functions.push('') - 1;
    const text = this.#define(routine);
    // Schemas that are written alike share one function.
    const twin = local.isRecursive ? undefined : this.#namesByText.get(text);
    if (twin) {
      this.#taken.delete(name);
      return (local.name = twin);
    }
    this.#namesByText.set(text, name);
    this.#functions[slot] = `\nfunction ${name}${text}`;
    return name;
  }

  /** A function's text from its parameters on. */
  #define(routine: Routine): string {
    const body = this.#printer.lines(bodyOf(routine));
    const parameter = (name: string): string => (uses(body, name) ? name : `_${name}`);
    const value = `${parameter('value')}: ${forms[routine.kind].valueType}`;
    const isBare = routine.kind === 'test' && !uses(body, 'report');
    const signature =
      companionOf(routine) === 'seen'
        ? `(${value}, ${parameter('seen')}: v.Evaluated): void`
        : `(${value}${isBare ? '' : `, ${parameter('report')}?: v.Report`}): boolean`;
    return `${signature} {\n${body}}\n`;
  }

  #claim(wanted: string): string {
    const numbered = (count: number) =>
      count === 1 ? wanted : `${wanted}${/\d$/.test(wanted) ? '_' : ''}${count}`;
    // Counting on from the last keeps a file with thousands of like names linear.
    let count = this.#counts.get(wanted) ?? 1;
    while (this.#taken.has(numbered(count))) count++;
    this.#counts.set(wanted, count);
    const name = numbered(count);
    this.#taken.add(name);
    return name;
  }
}

const tokens = /'(?:[^'\\]|\\.)*'|(?<![\w$.])(?:value|report|seen)(?![\w$])/g;

function uses(body: string, variable: string): boolean {
  // `matchAll` would copy the expression for each call.
  tokens.lastIndex = 0;
  for (let match; (match = tokens.exec(body));) if (match[0] === variable) return true;
  return false;
}
