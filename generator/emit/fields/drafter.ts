import type { ListFields, ObjectFields } from '../../../runtime/fields/table.js';
import { digest } from '../../digest.js';
import { domainOf, isScalar } from '../../model/shape/domain.js';
import { borrowedKeys, schemaKeyOf, withFields } from '../../model/shape/extra-fields.js';
import { type ListShape, type ObjectShape, ShapeBudget, shapeOf } from '../../model/shape/index.js';
import { ANYTHING, bodyOf, narrowedType, type Term } from '../../model/shape/terms.js';
import type { NamedNode, SchemaNode } from '../../model/types.js';
import { conditionsOf } from './conditions.js';
import { type Draft, type Fragment, keyOf, type Reference } from './draft.js';

type ObjectDraft = ObjectFields<Reference>;
type ListDraft = ListFields<Reference>;

/** A position that holds no object. */
const PLAIN: Draft = [];

/** Drafts the guard table of one schema. The named schemas in it are left as references. */
export class Drafter {
  readonly fragment: Fragment = {};
  readonly referenced = new Map<string, NamedNode>();
  readonly #finished = new Map<Term, Draft>();
  /** The key that each unfinished table gets if it turns out to hold itself. */
  readonly #underway = new Map<Term, string | undefined>();
  #recursions = 0;
  readonly #budget: ShapeBudget;

  constructor(
    private readonly node: SchemaNode,
    private readonly key: string,
  ) {
    this.#budget = new ShapeBudget(node);
    const body = bodyOf(node);
    const path = [node.name ?? ''];
    const allowsSchemaKey = node === node.document.root && node.document.allowsSchemaKey;
    const shortcut = allowsSchemaKey ? undefined : this.#shortcut(body);
    this.fragment[key] = { path, fields: shortcut ?? this.#content(body, path, allowsSchemaKey) };
  }

  #shortcut(term: Term): Draft | undefined {
    if (term === ANYTHING) return 'open';
    if (isScalar(domainOf(term))) return PLAIN;
    const only = narrowedType(term);
    if (!only) return undefined;
    this.referenced.set(keyOf(only.node), only.node);
    return { $table: keyOf(only.node) };
  }

  #fields(term: Term, path: string[]): Draft {
    const known = this.#shortcut(term) ?? this.#finished.get(term);
    if (known) return known;
    if (this.#underway.has(term)) {
      const key = this.#underway.get(term) ?? `${this.key}/${++this.#recursions}`;
      this.#underway.set(term, key);
      return { $table: key };
    }
    this.#underway.set(term, undefined);
    const content = this.#budget.spend(term, () => this.#content(term, path));
    const fields = this.#keep(content, path, this.#underway.get(term));
    this.#underway.delete(term);
    this.#finished.set(term, fields);
    return fields;
  }

  /** A table's key is its content's digest, so equal tables are one wherever they are. */
  #keep(fields: Draft, path: string[], ownKey?: string): Draft {
    const isShort = fields === 'open' || fields === PLAIN || 'items' in fields;
    if (isShort && !ownKey) return fields;
    const key = ownKey ?? digest(JSON.stringify(fields), 24);
    this.fragment[key] ??= { path, fields };
    return { $table: key };
  }

  #content(term: Term, path: string[], allowsSchemaKey?: boolean): Draft {
    const { domain, objects, lists } = shapeOf(term);
    // A structured constant has no undeclared part: it is right as a whole or it is invalid.
    if (!isScalar({ ...domain, kinds: [] })) return 'open';
    const whole = objects.map((object) => {
      const borrowed = borrowedKeys(object, objects, this.node.document);
      return withFields(object, borrowed, ...(allowsSchemaKey ? [schemaKeyOf(object)] : []));
    });
    const objectArms = this.#objects(whole, path);
    const listArms = lists.flatMap((list) => this.#list(list, path) ?? []);
    const arms = [...objectArms, ...listArms];
    if (arms.length === 0) return PLAIN;
    if (objectArms.every(isOpenObject) && listArms.every(isOpenList)) return 'open';
    return arms.length === 1 ? (arms[0] ?? arms) : arms;
  }

  /** Most unions differ only in what they require, and come down to one table. */
  #objects(objects: ObjectShape[], path: string[]): ObjectDraft[] {
    const groups = new Map<string, { table: ObjectDraft; members: ObjectShape[] }>();
    for (const object of objects) {
      const table = this.#object(object, path);
      const key = objects.length > 1 ? JSON.stringify(table) : '';
      const group = groups.get(key) ?? { table, members: [] };
      groups.set(key, group);
      group.members.push(object);
    }
    const arms = [...groups.values()];
    if (arms.length < 2) return arms.map(({ table }) => table);
    const conditions = conditionsOf(arms.map(({ members }) => members));
    return arms.map(({ table }, index) => ({ when: conditions[index], ...table }));
  }

  #object({ fields, patterns, others, isLenient }: ObjectShape, path: string[]): ObjectDraft {
    const rest = others && this.#fields(others, [...path, 'value']);
    const isCovered = (held: Draft) =>
      !isLenient && rest === 'open' && patterns.length === 0 && (held === PLAIN || held === 'open');
    const plain: string[] = [];
    const nested: [string, Draft][] = [];
    for (const [key, { declared, term }] of fields) {
      const held = declared && this.#fields(term, [...path, key]);
      if (!held || isCovered(held)) continue;
      if (held === PLAIN) plain.push(key);
      else nested.push([key, held]);
    }
    const table: ObjectDraft = {};
    if (plain.length > 0) table.plain = plain;
    if (nested.length > 0) table.nested = Object.fromEntries(nested);
    if (patterns.length > 0) {
      table.patterns = patterns.map(({ pattern: { source, flags }, term }) => {
        return { source, flags, holds: this.#fields(term, [...path, 'value']) };
      });
    }
    if (rest) table.others = rest;
    if (isLenient) table.lenient = true;
    return table;
  }

  #list({ prefix, items }: ListShape, path: string[]): ListDraft | undefined {
    const slots = prefix.map((slot) => this.#fields(slot, [...path, 'item']));
    const rest = this.#fields(items, [...path, 'item']);
    if (slots.some((slot) => slot !== rest)) return { prefix: slots, items: rest };
    return rest === PLAIN ? undefined : { items: rest };
  }
}

function isOpenList({ prefix, items }: ListDraft): boolean {
  return !prefix && items === 'open';
}

function isOpenObject({ nested, patterns, others, lenient }: ObjectDraft): boolean {
  return others === 'open' && !nested && !patterns && !lenient;
}
