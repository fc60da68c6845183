import type {
  Fields,
  FieldTable,
  ListFields,
  ObjectFields,
} from '../../../runtime/fields/table.js';
import { domainOf, isScalar } from '../../model/shape/domain.js';
import { type ListShape, type ObjectShape, ShapeBudget, shapeOf } from '../../model/shape/index.js';
import { ANYTHING, type Term, termOf } from '../../model/shape/terms.js';
import type { SchemaNode } from '../../model/types.js';
import { conditionsOf } from './conditions.js';

/** A position that holds no object. */
const PLAIN: Fields = [];

export interface TableInfo {
  id: number;
  /** The schema's own name, or the way to it from the nearest one. */
  path: string[];
  isNamed: boolean;
}

/** Builds guard tables. Positions that declare the same fields share one. */
export class Tables {
  readonly info = new Map<FieldTable, TableInfo>();
  readonly #byTerm = new Map<Term, Fields>();
  readonly #byContent = new Map<string, FieldTable>();
  readonly #recurring = new Set<Fields>();
  readonly #unfinished = new Set<Fields>();
  #budget: ShapeBudget | undefined;

  of(node: SchemaNode): Fields {
    this.#budget = new ShapeBudget(node);
    return this.#fields(termOf(node), []);
  }

  #fields(term: Term, path: string[]): Fields {
    if (term === ANYTHING) return 'open';
    if (isScalar(domainOf(term))) return PLAIN;
    const known = this.#byTerm.get(term);
    if (known && this.#unfinished.has(known)) this.#recurring.add(known);
    return known ?? this.#budget?.spend(term, () => this.#build(term, path)) ?? 'open';
  }

  #build(term: Term, outerPath: string[]): Fields {
    const isNamed = term.kind === 'named';
    const path = isNamed ? [term.node.name] : outerPath;
    let content: Fields = 'open';
    const table: FieldTable = () => content;
    this.info.set(table, { id: this.info.size, path, isNamed });
    this.#byTerm.set(term, table);
    this.#unfinished.add(table);
    content = this.#content(term, path);
    this.#unfinished.delete(table);
    const fields = this.#recurring.has(table) ? table : this.#share(table, content);
    this.#byTerm.set(term, fields);
    return fields;
  }

  #share(table: FieldTable, content: Fields): Fields {
    if (content === 'open' || content === PLAIN || isSimpleList(content)) return content;
    const key = this.#key(content);
    const shared = this.#byContent.get(key) ?? table;
    this.#byContent.set(key, shared);
    return shared;
  }

  #key(content: Fields): string {
    return JSON.stringify(content, (_key, value: unknown) => {
      if (typeof value === 'function') return this.info.get(value as FieldTable)?.id;
      return value instanceof RegExp ? String(value) : value;
    });
  }

  #content(term: Term, path: string[]): Fields {
    const { domain, objects, lists } = shapeOf(term);
    // A structured constant has no undeclared part: it is right as a whole or it is invalid.
    if (!isScalar({ ...domain, kinds: [] })) return 'open';
    const objectArms = this.#objects(objects, path);
    const listArms = lists.flatMap((list) => this.#list(list, path) ?? []);
    const arms = [...objectArms, ...listArms];
    if (arms.length === 0) return PLAIN;
    if (objectArms.every(isOpenObject) && listArms.every(isOpenList)) return 'open';
    return arms.length === 1 ? (arms[0] ?? arms) : arms;
  }

  #objects(objects: ObjectShape[], path: string[]): ObjectFields[] {
    const tables = objects.map((object) => this.#object(object, path));
    if (tables.length < 2) return tables;
    const groups = new Map<string, { table: ObjectFields; members: ObjectShape[] }>();
    for (const [index, table] of tables.entries()) {
      const key = this.#key(table);
      const group = groups.get(key) ?? { table, members: [] };
      groups.set(key, group);
      group.members.push(...objects.slice(index, index + 1));
    }
    const arms = [...groups.values()];
    if (arms.length === 1) return tables.slice(0, 1);
    const conditions = conditionsOf(arms.map(({ members }) => members));
    return arms.map(({ table }, index) => ({ when: conditions[index], ...table }));
  }

  #object({ fields, patterns, others }: ObjectShape, path: string[]): ObjectFields {
    const rest = others && this.#fields(others, [...path, 'value']);
    const plain: string[] = [];
    const nested: [string, Fields][] = [];
    for (const [key, { declared, term }] of fields) {
      if (!declared) continue;
      const held = this.#fields(term, [...path, key]);
      if (held !== PLAIN && held !== rest) nested.push([key, held]);
      else if (rest !== 'open' && held !== rest) plain.push(key);
      else if (patterns.length > 0) nested.push([key, held]);
    }
    const table: ObjectFields = {};
    if (plain.length > 0) table.plain = plain;
    if (nested.length > 0) table.nested = Object.fromEntries(nested);
    if (patterns.length > 0) {
      table.patterns = patterns.map(({ pattern, term }) => [
        new RegExp(pattern.source, pattern.flags),
        this.#fields(term, [...path, 'value']),
      ]);
    }
    if (rest) table.others = rest;
    return table;
  }

  #list({ prefix, items }: ListShape, path: string[]): ListFields | undefined {
    const slots = prefix.map((slot) => this.#fields(slot, [...path, 'item']));
    const rest = this.#fields(items, [...path, 'item']);
    if (slots.some((slot) => slot !== rest)) return { prefix: slots, items: rest };
    return rest === PLAIN ? undefined : { items: rest };
  }
}

/** `{ items: product }` is as short as a reference to it would be. */
function isSimpleList(fields: Fields): boolean {
  return typeof fields === 'object' && 'items' in fields && !fields.prefix;
}

function isOpenList({ prefix, items }: ListFields): boolean {
  return !prefix && items === 'open';
}

function isOpenObject({ nested, patterns, others }: ObjectFields): boolean {
  return others === 'open' && !nested && !patterns;
}
