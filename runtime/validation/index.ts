// What validators call. The generator copies the parts that they use into one file beside them, so
// nothing in this folder may import a package or need Node, and no two top-level names are alike.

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
export { confirm, issues, validator } from './run.js';
export { standardSchema, type StandardSchema } from './standard-schema.js';
export * from './strings.js';
export * from './types.js';
export * from './unions.js';
export { choices, constant, deepConstant, deepMember, member } from './values.js';
