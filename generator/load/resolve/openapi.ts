import { isRecord, pointerKeys, pointerSegment } from '../../../runtime/json.js';
import type { SourceFile } from '../files/source-files.js';

/** `2.0` (Swagger), `3.0`, `3.1` and so on, if the file is an OpenAPI document. */
export function openApiVersion({ value }: SourceFile): string | undefined {
  const version = isRecord(value) && (value['openapi'] ?? value['swagger']);
  // YAML reads `3.0` without quotes as a number.
  const text = typeof version === 'number' ? version.toFixed(1) : version;
  return typeof text === 'string' ? /^(?:2\.0|3\.\d+)/.exec(text)?.[0] : undefined;
}

/** The pointer of the object that holds an OpenAPI document's schemas. */
export function componentsPointer(file: SourceFile): string {
  return openApiVersion(file) === '2.0' ? '/definitions' : '/components/schemas';
}

/** Where an OpenAPI document's schemas are. */
export function componentPointers(file: SourceFile): string[] {
  const within = componentsPointer(file);
  const inside = (outer: unknown, key: string) => (isRecord(outer) ? outer[key] : undefined);
  const schemas = pointerKeys(within).reduce(inside, file.value);
  const names = Object.keys(isRecord(schemas) ? schemas : {});
  return names.map((name) => `${within}/${pointerSegment(name)}`);
}

/** The formats by which OpenAPI tells tools how to store or show a value. */
export const openApiHints = new Set('int32 int64 float double binary password'.split(' '));

export function hasPaths(file: SourceFile): boolean {
  const paths = openApiVersion(file) && isRecord(file.value) && file.value['paths'];
  return isRecord(paths) && Object.keys(paths).length > 0;
}
