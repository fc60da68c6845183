import { InputError, shownPath } from '../problems.js';
import type { Source, SourceFile } from './files/source-files.js';
import { openApiVersion } from './resolve/openapi.js';
import { toolListIn } from './tools/tool-list.js';

const maxExplained = 5;

/** The error for a source in which nothing is a schema or a tool. It says why, file by file. */
export function emptySource({ name, texts }: Source, files: Map<string, SourceFile>): InputError {
  const reasons = texts
    .slice(0, maxExplained)
    .map(({ path }) => `\n  ${path} ${whyNot(files.get(path))}.`);
  if (texts.length > maxExplained) reasons.push(`\n  And so on, for ${texts.length} files.`);
  const cause = texts.length === 0 ? ' It has no .json, .yaml or .yml file.' : reasons.join('');
  return new InputError(`${shownPath(name)}: error: This holds no schemas and no tools.${cause}`);
}

function whyNot(file: SourceFile | undefined): string {
  if (file && openApiVersion(file)) {
    return 'is OpenAPI with no schemas and no paths';
  }
  if (file && toolListIn(file)) return 'is a tool list, which is read only at the top of the tree';
  return 'is not a JSON Schema (it has no keyword such as "type" or "properties"), an OpenAPI document or a tool list with a tool in it';
}
