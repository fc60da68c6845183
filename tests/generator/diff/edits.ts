const others = ['string', 'integer', 'number', 'boolean', 'array', 'object', 'null'];
const keysOf = (schema) => Object.keys(schema.properties ?? {});
const armsOf = (schema) => schema.oneOf ?? schema.anyOf;

function removeOne(list, pick) {
  if (!(list?.length > 1)) return false;
  list.splice(list.indexOf(pick(list)), 1);
  return true;
}

/** Each changes a raw schema in place, choosing with `pick`, and is falsy if it does not apply. */
export const edits = {
  retype: (schema, pick) => (schema.type = pick(others)),
  widenType: (schema, pick) =>
    schema.type && (schema.type = [...new Set([schema.type, pick(others)].flat())]),
  dropKeyword: (schema, pick) => {
    const keyword = pick(
      Object.keys(schema).filter((key) => !/^(\$[^r]|x-|desc|def|title)/.test(key)),
    );
    return keyword && delete schema[keyword];
  },
  addValue: (schema) => schema.enum?.push('added'),
  dropValue: (schema, pick) => removeOne(schema.enum, pick),
  bound: (schema, pick) => {
    const subject = { string: 'Length', array: 'Items', object: 'Properties' }[schema.type];
    return (schema[pick(['min', 'max']) + (subject ?? 'imum')] = pick([1, 2, 5, 40]));
  },
  pattern: (schema, pick) =>
    schema.type === 'string' && (schema.pattern = pick(['^[a-z]+$', '^x', '\\d'])),
  format: (schema, pick) => schema.type === 'string' && (schema.format = pick(['uri', 'date'])),
  unique: (schema) => schema.type === 'array' && (schema.uniqueItems = true),
  require: (schema, pick) =>
    keysOf(schema).length > 0 &&
    (schema.required = [...new Set([...(schema.required ?? []), pick(keysOf(schema))])]),
  relax: (schema, pick) => removeOne(schema.required, pick),
  addField: (schema) =>
    schema.properties &&
    (schema.properties.added = { type: 'string' }) &&
    (schema.required = [...(schema.required ?? []), 'added']),
  dropField: (schema, pick) =>
    keysOf(schema).length > 0 && delete schema.properties[pick(keysOf(schema))],
  toggleClosed: (schema) => {
    if (schema.properties) schema.additionalProperties = schema.additionalProperties === false;
    return schema.properties;
  },
  dropArm: (schema, pick) => removeOne(armsOf(schema), pick),
  addArm: (schema, pick) => armsOf(schema)?.push({ type: pick(others) }),
  forbid: (schema, pick) =>
    keysOf(schema).length > 0 && (schema.not = { required: [pick(keysOf(schema))] }),
  condition: (schema, pick) => {
    if (keysOf(schema).length === 0) return false;
    const [condition, consequence] = [0, 1].map(() => ({ required: [pick(keysOf(schema))] }));
    return (schema.allOf = [...(schema.allOf ?? []), { if: condition, else: consequence }]);
  },
};
