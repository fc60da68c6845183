import { isRecord, type JsonObject } from '../../../runtime/json.js';

// Forms from older drafts and other dialects whose meaning is plain in any draft. What is not
// rewritten here is reported by `keywordsInForce`.

/** The schema's own keywords in their standard form. Subschemas stay where they are. */
export function inStandardForm(written: JsonObject, pointer: string): JsonObject {
  return withoutFlags(withoutExtensions(written), pointer);
}

/** What Swagger 2.0 and Kubernetes say in words of their own. */
function withoutExtensions(written: JsonObject): JsonObject {
  let schema = written;
  if (written['x-nullable'] === true) schema = { ...schema, nullable: true };
  if (written['format'] === 'int-or-string' || written['x-kubernetes-int-or-string'] === true) {
    schema = { ...schema, type: ['integer', 'string'] };
    delete schema['format'];
  }
  if (written['x-kubernetes-list-type'] === 'set') schema = { ...schema, uniqueItems: true };
  return schema;
}

/** Keywords that older drafts give as `true` or `false`. */
function withoutFlags(written: JsonObject, pointer: string): JsonObject {
  const { required, properties, exclusiveMinimum, exclusiveMaximum } = written;
  const flagged = isRecord(properties)
    ? Object.keys(properties).filter(isFlaggedIn(properties))
    : [];
  const hasFlag = [required, exclusiveMinimum, exclusiveMaximum].some(isBoolean);
  if (!hasFlag && flagged.length === 0) return written;

  const schema = { ...written };
  // Draft 3's `required: true` is read by the parent, and a root or an item is always there.
  const isUnderstood = required === false || /^$|\/(properties\/[^/]*|items)$/.test(pointer);
  if (isBoolean(required) && isUnderstood) delete schema['required'];
  const names = schema['required'] ?? [];
  if (flagged.length > 0 && Array.isArray(names)) schema['required'] = [...names, ...flagged];
  moveBound(schema, 'minimum', 'exclusiveMinimum');
  moveBound(schema, 'maximum', 'exclusiveMaximum');
  return schema;
}

const isBoolean = (value: unknown) => typeof value === 'boolean';

const isFlaggedIn = (properties: Record<string, unknown>) => (key: string) => {
  const property = properties[key];
  return isRecord(property) && property['required'] === true;
};

/** In draft 4, `exclusiveMinimum: true` makes `minimum` strict. */
function moveBound(schema: JsonObject, bound: string, strict: string): void {
  const limit = schema[bound];
  if (schema[strict] === false) delete schema[strict];
  if (schema[strict] !== true || limit === undefined) return;
  schema[strict] = limit;
  delete schema[bound];
}
