import { isRecord, pointerSegment } from '../../../runtime/json.js';
import type { SourceFile } from '../files/source-files.js';

/** `3.0`, `3.1` and so on, if the file is an OpenAPI document. */
export function openApiVersion({ value }: SourceFile): string | undefined {
  const version = isRecord(value) && value['openapi'];
  // YAML reads `3.0` without quotes as a number.
  const text = typeof version === 'number' ? version.toFixed(1) : version;
  return typeof text === 'string' ? /^3\.\d+/.exec(text)?.[0] : undefined;
}

/** Where an OpenAPI document's schemas are. */
export function componentPointers({ value }: SourceFile): string[] {
  const components = isRecord(value) && value['components'];
  const schemas = isRecord(components) && components['schemas'];
  const names = Object.keys(isRecord(schemas) ? schemas : {});
  return names.map((name) => `/components/schemas/${pointerSegment(name)}`);
}

/** The formats by which OpenAPI tells tools how to store or show a value. */
export const openApiHints = new Set('int32 int64 float double byte binary password'.split(' '));
