import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { transformSync } from 'esbuild';
import { layout } from '../../generator/emit/layout.js';
import { withSupport } from '../../generator/emit/support.js';
import type { Validator } from '../../generator/emit/validators/in-process.js';
import { emitValidators } from '../../generator/emit/validators/index.js';
import { reachableDocuments } from '../../generator/model/graph.js';
import type { SchemaDocument } from '../../generator/model/types.js';
import { tempFolder } from '../scratch.js';

/** Emits the validators of these documents and imports them as modules, as a project would. */
export async function importEmitted(
  documents: readonly SchemaDocument[],
): Promise<Map<string, Validator>> {
  const folder = tempFolder();
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }\n');
  const compiled = (path: string) => join(folder, path.replace(/ts$/, 'js'));
  const fileOf = (document: SchemaDocument) => compiled(layout.validators(document));
  const reached = [...reachableDocuments(documents)];
  const files = new Map(reached.map((each) => [layout.validators(each), emitValidators(each)]));
  for (const [path, source] of withSupport(files)) {
    mkdirSync(dirname(compiled(path)), { recursive: true });
    writeFileSync(compiled(path), transformSync(source, { loader: 'ts' }).code);
  }
  const validators = new Map<string, Validator>();
  for (const document of documents) {
    const exported = (await import(pathToFileURL(fileOf(document)).href)) as Record<string, never>;
    const { [`is${document.name}`]: is, [`validate${document.name}`]: validate } = exported;
    if (!is || !validate) throw new Error(`The module for ${document.path} lacks its validators.`);
    validators.set(document.path, { is, validate });
  }
  return validators;
}
