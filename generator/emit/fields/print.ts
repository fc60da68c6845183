import type { Json } from '../../../runtime/json.js';
import { camelCase } from '../../model/names.js';
import { literal, propertyKey } from '../source.js';
import { type Draft, type Fragment, isReference } from './draft.js';

const WIDTH = 100;

/**
 * A module that exports tables, given as keys by their names, and declares each table that they
 * share once. `named` are the keys of the schemas that have a name.
 */
export function printTables(
  exported: Map<string, string>,
  tables: Fragment,
  named: Set<string>,
): string {
  const names = nameTables(exported, tables, named);
  const print = (value: unknown, indent: string, label = '', hasUserKeys = false): string => {
    if (typeof value !== 'object' || value === null) return literal(value as Json);
    if (isReference(value)) {
      return names.get(value.$table) ?? print(tables[value.$table]?.fields, indent, label);
    }
    const inner = `${indent}  `;
    if (Array.isArray(value)) {
      const items = value.map((item) => print(item, inner));
      return layOut('[', items, ']', indent, label);
    }
    const members = Object.entries(value).map(([key, member]) => {
      if (hasUserKeys) return `${propertyKey(key)}: ${print(member, inner, key)}`;
      if (key === 'plain' && areWords(member)) return `plain: ${words(member, inner)}`;
      return `${key}: ${print(member, inner, key, key === 'nested' || key === 'tags')}`;
    });
    return layOut('{', members, '}', indent, label);
  };
  const declare = (name: string, fields: Draft | undefined) => {
    const body = print(fields, '', `export const ${name} = (): Fields => as const as never`);
    const value = body.startsWith('{') ? `(${body})` : body;
    return `const ${name} = (): Fields => ${value}${/^[[{]/.test(body) ? ' as const as never' : ''};\n`;
  };
  return [
    `import type { FieldTable } from 'adcp-codegen/runtime/internal';\n`,
    `// The tables are cast: to compare them with this type would take the compiler five times as long.
type Fields = ReturnType<FieldTable>;\n`,
    ...[...exported].map(([name, $table]) => `export ${declare(name, { $table })}`),
    ...[...names].map(([key, name]) => declare(name, tables[key]?.fields)),
  ].join('\n');
}

/** Names the tables that are used twice or that have a name in the schemas. */
function nameTables(exported: Map<string, string>, tables: Fragment, named: Set<string>) {
  const uses = new Map<string, number>();
  const use = (key: string) => uses.set(key, (uses.get(key) ?? 0) + 1);
  const count = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    if (isReference(value)) use(value.$table);
    else for (const member of Object.values(value)) count(member);
  };
  const roots = new Set(exported.values());
  for (const key of exported.values()) use(key);
  for (const key of uses.keys()) count(tables[key]?.fields);

  const taken = new Set(exported.keys());
  const names = new Map<string, string>();
  for (const [key, times] of uses) {
    const { path = [], fields = 'open' } = tables[key] ?? {};
    if (fields === 'open' || (times === 1 && (roots.has(key) || !named.has(key)))) continue;
    const stem = camelCase(`${path.join(' ')} table`);
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = stem + number;
    taken.add(name);
    names.set(key, name);
  }
  return names;
}

function areWords(keys: unknown): keys is string[] {
  return Array.isArray(keys) && keys.every((key: string) => /^[\w-]+$/.test(key));
}

function words(keys: string[], indent: string): string {
  const lines = fill(keys, WIDTH - indent.length - 'plain: ``,'.length);
  return lines.length === 1 ? `'${lines.join()}'` : `\`${lines.join(`\n${indent}  `)}\``;
}

/** On one line if that fits beside its label. Otherwise a member to a line, or for strings as many as fit. */
function layOut(open: string, members: string[], close: string, indent: string, label: string) {
  const flat = members.join(', ');
  if (`${indent}${label}: { ${flat} },`.length <= WIDTH && !flat.includes('\n')) {
    return open === '{' && flat ? `{ ${flat} }` : open + flat + close;
  }
  const listed = members.map((member) => `${member},`);
  const areStrings = open === '[' && members.every((member) => member.startsWith("'"));
  const lines = areStrings ? fill(listed, WIDTH - indent.length - 2) : listed;
  return `${open}\n${indent}  ${lines.join(`\n${indent}  `)}\n${indent}${close}`;
}

function fill(pieces: string[], width: number): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last && last.length + piece.length < width) lines[lines.length - 1] = `${last} ${piece}`;
    else lines.push(piece);
  }
  return lines;
}
