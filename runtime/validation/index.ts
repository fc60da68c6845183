// What generated validators import. Nothing here needs Node, and a bundler keeps only what is used.

export {
  contains,
  items,
  itemsFrom,
  maxItems,
  minItems,
  prefixItems,
  strings,
  uniqueItems,
} from './arrays.js';
export { equal } from './equality.js';
export * from './evaluated.js';
export * from './formats/index.js';
export type { Issue } from './issue.js';
export { exclusiveMaximum, exclusiveMinimum, maximum, minimum, multipleOf } from './numbers.js';
export {
  forbidden,
  maxProperties,
  minProperties,
  missing,
  own,
  propertyNames,
  unexpected,
} from './objects.js';
export { json, jsonFields, maxDepth, once, recursive, type Fields } from './plain-json.js';
export { maxIssues, type Check, type Report } from './report.js';
export { confirm, issues } from './run.js';
export { standardSchema, type StandardSchema } from './standard-schema.js';
export * from './strings.js';
export * from './types.js';
export * from './unions.js';
export { choices, constant, deepConstant, deepMember, member } from './values.js';
