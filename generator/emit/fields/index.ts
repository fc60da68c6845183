import type { Fields, FieldTable } from '../../../runtime/fields/table.js';
import type { Files, Model, SchemaNode, ToolModel } from '../../model/types.js';
import { printTables } from './print.js';
import { Tables } from './tables.js';

// One file, since a server loads it far sooner than hundreds. A table costs nothing until used.
const FILE = 'fields/index.ts';

/** Where the table for a tool's response is exported. */
export function fieldsImport(tool: ToolModel): { file: string; name: string } {
  return { file: FILE, name: `${tool.exportName}Fields` };
}

/** The outbound guard's tables for the tools' responses. */
export function emitFields(model: Model): Files {
  if (model.tools.length === 0) return new Map();
  const tables = new Tables();
  const exported = new Map<string, Fields>(
    model.tools.map((tool) => [fieldsImport(tool).name, tables.of(tool.response.root)]),
  );
  return new Map([[FILE, printTables(exported, tables.info)]]);
}

/** The table for any schema, without generating code. */
export function fieldTableOf(node: SchemaNode): FieldTable {
  const fields = new Tables().of(node);
  return () => fields;
}
