import type { Fields, FieldTable } from '../../../runtime/fields/table.js';
import { Drafter } from './drafter.js';
import type { Model, NamedNode, SchemaDocument, SchemaNode } from '../../model/types.js';
import { layout } from '../layout.js';
import { webhookDocuments } from '../webhooks.js';
import { type Draft, type Fragment, isReference, keyOf } from './draft.js';
import { printTables } from './print.js';

/** May return the text that `make` gave for this id while the document and all it reaches stood. */
type Reuse = (id: string, document: SchemaDocument, make: () => string) => Promise<string>;

/** The schemas of messages, each with the name under which its table is exported. */
type Messages = (readonly [name: string, schema: SchemaNode])[];

/** The tools' messages and the webhooks. */
export function guardedMessages(model: Model): Messages {
  return [
    ...model.tools.flatMap((tool): Messages => [
      [layout.fieldsName(tool), tool.response.root],
      [layout.requestFieldsName(tool), tool.request.root],
    ]),
    ...webhookDocuments(model).flatMap((it): Messages => [
      [layout.documentFieldsName(it), it.root],
    ]),
  ];
}

/**
 * The text of the tables of the fields that messages declare. They are one file, since a server
 * loads that far sooner than hundreds, and a table costs nothing until it is used.
 */
export async function emitFields(model: Model, messages: Messages, reuse: Reuse): Promise<string> {
  const schemas = [
    ...model.documents.flatMap(({ named }) => named),
    ...messages.map(([, it]) => it),
  ];
  const nodes = new Map(schemas.map((node) => [keyOf(node as NamedNode), node]));
  const exported = new Map(messages.map(([name, root]) => [name, keyOf(root as NamedNode)]));
  const tables: Fragment = {};
  const wanted = new Set(exported.values());
  for (const key of wanted) {
    const node = nodes.get(key);
    if (!node) throw new Error(`The model lacks ${key}.`);
    const text = await reuse(key, node.document, () => {
      const { fragment, referenced } = new Drafter(node, key);
      return JSON.stringify([fragment, [...referenced.keys()]]);
    });
    const [fragment, referenced] = JSON.parse(text) as [Fragment, string[]];
    for (const [each, table] of Object.entries(fragment)) tables[each] ??= table;
    for (const each of referenced) wanted.add(each);
  }
  return printTables(exported, tables, wanted);
}

/** The table for any schema, without generating code. Each part is drafted when first used. */
export function fieldTableOf(root: SchemaNode): FieldTable {
  const nodes = new Map([['#', root]]);
  const drafts: Fragment = {};
  const tables = new Map<string, FieldTable>();
  const draftOf = (key: string): Draft => {
    const node = nodes.get(key);
    if (node && !drafts[key]) {
      const { fragment, referenced } = new Drafter(node, key);
      Object.assign(drafts, fragment);
      for (const [each, target] of referenced) nodes.set(each, target);
    }
    return drafts[key]?.fields ?? 'open';
  };
  const link = (_key: string, value: unknown) =>
    isReference(value) ? tableOf(value.$table) : value;
  const tableOf = (key: string): FieldTable => {
    const table =
      tables.get(key) ?? (() => JSON.parse(JSON.stringify(draftOf(key)), link) as Fields);
    tables.set(key, table);
    return table;
  };
  return tableOf('#');
}
