import { isDeepStrictEqual as same } from 'node:util';

// The 2020-12 rules read as plainly as possible. It is the judge of `unevaluated*`, which Ajv gets
// wrong beside `contains`, `if` and failed arms. It knows what `arbitrarySchema` uses.

const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const matches = (pattern, text) => new RegExp(pattern, 'u').test(text);

function hasType(value, type) {
  if (type === 'integer') return Number.isInteger(value);
  if (value === null) return type === 'null';
  return type === (Array.isArray(value) ? 'array' : typeof value);
}

function assertionsHold(schema, value) {
  const within = (size, name) => !(size < schema[`min${name}`] || size > schema[`max${name}`]);
  if (schema.type && ![schema.type].flat().some((type) => hasType(value, type))) return false;
  if ('const' in schema && !same(value, schema.const)) return false;
  if (schema.enum && !schema.enum.some((choice) => same(value, choice))) return false;
  if (typeof value === 'number') {
    const isOutside = value <= schema.exclusiveMinimum || value >= schema.exclusiveMaximum;
    return within(value, 'imum') && !isOutside && !(value % schema.multipleOf);
  }
  if (typeof value === 'string') {
    return within(Array.from(value).length, 'Length') && matches(schema.pattern ?? '', value);
  }
  if (Array.isArray(value)) {
    const repeats = value.some((item, at) => value.slice(0, at).some((other) => same(item, other)));
    return within(value.length, 'Items') && !(schema.uniqueItems && repeats);
  }
  if (!isObject(value)) return true;
  const keys = Object.keys(value);
  const needed = [
    schema.required ?? [],
    ...keys.map((key) => schema.dependentRequired?.[key] ?? []),
  ];
  return within(keys.length, 'Properties') && needed.flat().every((key) => keys.includes(key));
}

/** The schemas for one key or index, other than `unevaluated*`. */
function schemasFor(schema, value, key) {
  if (Array.isArray(value)) return [schema.prefixItems?.[key] ?? schema.items ?? []].flat();
  const patterns = Object.entries(schema.patternProperties ?? {});
  const found = [
    schema.properties?.[key] ?? [],
    ...patterns.filter(([pattern]) => matches(pattern, key)).map(([, each]) => each),
  ].flat();
  return found.length > 0 ? found : [schema.additionalProperties ?? []].flat();
}

/** The keys that the schema evaluates, or `undefined` if it rejects the value. */
export function evaluate(schema, value, root = schema) {
  if (typeof schema === 'boolean') return schema ? [] : undefined;
  if (!assertionsHold(schema, value)) return undefined;
  const run = (each, part = value) => evaluate(each, part, root);
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  const results = (schema.allOf ?? []).map((each) => run(each));
  if (schema.$ref)
    results.push(run(schema.$ref === '#' ? root : root.$defs[schema.$ref.split('/')[2]]));
  for (const keyword of ['anyOf', 'oneOf'].filter((each) => schema[each])) {
    const passed = schema[keyword].map((arm) => run(arm)).filter(Boolean);
    results.push(
      passed.length === 1 || (passed.length > 1 && keyword === 'anyOf') ? passed.flat() : undefined,
    );
  }
  if ('not' in schema && run(schema.not)) return undefined;
  if ('if' in schema)
    results.push(run(schema.if) ?? [], run(run(schema.if) ? schema.then : schema.else));
  for (const key of keys) {
    results.push(...schemasFor(schema, value, key).map((each) => run(each, value[key]) && [key]));
    if (!isObject(value)) continue;
    results.push(
      run(schema.propertyNames ?? true, key),
      run(schema.dependentSchemas?.[key] ?? true),
    );
  }
  if (Array.isArray(value) && 'contains' in schema) {
    const found = keys.filter((key) => run(schema.contains, value[key]));
    const isOff = found.length < (schema.minContains ?? 1) || found.length > schema.maxContains;
    results.push(isOff ? undefined : found);
  }
  if (results.includes(undefined)) return undefined;
  const seen = results.flat();
  const rest = Array.isArray(value) ? schema.unevaluatedItems : schema.unevaluatedProperties;
  if (rest === undefined) return seen;
  return keys.every((key) => seen.includes(key) || run(rest, value[key])) ? keys : undefined;
}
