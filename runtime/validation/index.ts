// What generated validators import. Nothing here needs Node, and a bundler keeps only what is used.

export {
  contains,
  items,
  itemsFrom,
  maxItems,
  minItems,
  prefixItems,
  uniqueItems,
} from './arrays.js';
export { equal } from './equality.js';
export * from './evaluated.js';
export * from './formats/index.js';
export type { Issue } from './issue.js';
export { once } from './memo.js';
export { exclusiveMaximum, exclusiveMinimum, maximum, minimum, multipleOf } from './numbers.js';
export {
  forbidden,
  maxProperties,
  minProperties,
  missing,
  own,
  propertyNames,
  stops,
  unexpected,
} from './objects.js';
export { maxDepth } from './plain-json.js';
export { maxIssues, type Check, type Report } from './report.js';
export { accepts, issues } from './run.js';
export { standardSchema, type StandardSchema } from './standard-schema.js';
export * from './strings.js';
export * from './types.js';
export * from './unions.js';
export { choices, constant, deepConstant, deepMember, member } from './values.js';
