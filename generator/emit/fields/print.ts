import type { Json } from '../../../runtime/json.js';
import type { Fields, FieldTable } from '../../../runtime/fields/table.js';
import { camelCase } from '../../model/names.js';
import { literal, propertyKey, quote } from '../source.js';
import type { TableInfo } from './tables.js';

const WIDTH = 100;

/** The text of a module that exports these tables, and declares each one that they share once. */
export function printTables(
  exported: Map<string, Fields>,
  info: Map<FieldTable, TableInfo>,
): string {
  const names = nameTables(exported, info);
  const print = (value: unknown, indent: string): string => {
    if (typeof value === 'function') {
      const table = value as FieldTable;
      return names.get(table) ?? print(table(), indent);
    }
    if (typeof value !== 'object' || value === null) return literal(value as Json);
    if (value instanceof RegExp) return `new RegExp(${quote(value.source)}, '${value.flags}')`;
    const inner = `${indent}  `;
    if (Array.isArray(value)) {
      return layOut(
        '[',
        value.map((item) => print(item, inner)),
        ']',
        indent,
      );
    }
    const members = Object.entries(value).map(([k, v]) => `${propertyKey(k)}: ${print(v, inner)}`);
    return layOut('{', members, '}', indent);
  };
  const declare = (name: string, fields: Fields) => {
    const body = print(fields, '');
    return `const ${name} = (): Fields => ${body.startsWith('{') ? `(${body})` : body};\n`;
  };
  return [
    `import type { FieldTable } from 'adcp-codegen/runtime';\n`,
    `type Fields = ReturnType<FieldTable>;\n`,
    ...[...exported].map(([name, fields]) => `export ${declare(name, fields)}`),
    ...[...names].map(([table, name]) => declare(name, table())),
  ].join('\n');
}

/** Names the tables that are used twice or that have a name in the schemas. */
function nameTables(exported: Map<string, Fields>, info: Map<FieldTable, TableInfo>) {
  const uses = new Map<FieldTable, number>();
  const count = (value: unknown): void => {
    if (typeof value === 'function') {
      const table = value as FieldTable;
      uses.set(table, (uses.get(table) ?? 0) + 1);
      if (uses.get(table) === 1) count(table());
    } else if (typeof value === 'object' && value !== null) Object.values(value).forEach(count);
  };
  const roots = new Set(exported.values());
  exported.forEach(count);

  const taken = new Set(exported.keys());
  const names = new Map<FieldTable, string>();
  for (const [table, times] of uses) {
    const { path = [], isNamed = false } = info.get(table) ?? {};
    if (times === 1 && (!isNamed || roots.has(table))) continue;
    const stem = camelCase(`${path.join(' ')} table`);
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = stem + number;
    taken.add(name);
    names.set(table, name);
  }
  return names;
}

/** On one line if that is short. Otherwise a member to a line, or for strings as many as fit. */
function layOut(open: string, members: string[], close: string, indent: string): string {
  const flat = members.join(', ');
  if (indent.length + flat.length < WIDTH * 0.7 && !flat.includes('\n')) {
    return open === '{' && flat ? `{ ${flat} }` : open + flat + close;
  }
  const fills = open === '[' && members.every((member) => member.startsWith("'"));
  const lines: string[] = [];
  for (const member of members) {
    const last = lines.at(-1);
    if (fills && last && last.length + member.length + 2 <= WIDTH) {
      lines[lines.length - 1] = `${last} ${member},`;
    } else lines.push(`${indent}  ${member},`);
  }
  return `${open}\n${lines.join('\n')}\n${indent}${close}`;
}
