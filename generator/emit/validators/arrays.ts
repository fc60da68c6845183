import { isAnything } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';
import { quote } from '../source.js';
import { helper, list, type Code } from './code.js';
import { describe } from './describe.js';
import { unevaluatedCheck } from './evaluated.js';
import { limits } from './scalars.js';
import { checkOf } from './schema.js';
import { when, type Subject } from './subject.js';

export function arraySteps(node: SchemaNode, subject: Subject): Code[] {
  const { value, report } = subject;
  const { prefixItems, items, contains, minContains = 1, maxContains } = node;
  const checks: Code[] = [];
  // With a report these two go on past a fault, so they come before the checks that stop.
  if (prefixItems) {
    checks.push(
      helper('prefixItems', value, list(prefixItems.map((item) => checkOf(item))), report),
    );
  }
  if (items && !isAnything(items)) {
    checks.push(
      prefixItems
        ? helper('itemsFrom', value, String(prefixItems.length), checkOf(items), report)
        : helper('items', value, checkOf(items), report),
    );
  }
  checks.push(...limits(node, subject, ['minItems', 'maxItems']));
  if (node.uniqueItems) checks.push(helper('uniqueItems', value, report));
  if (contains) {
    const range = maxContains === undefined ? [minContains] : [minContains, maxContains];
    const wanted = quote(describe(contains));
    checks.push(
      helper('contains', value, checkOf(contains), list(range.map(String)), wanted, report),
    );
  }
  checks.push(unevaluatedCheck(node, 'unevaluatedItems', subject));
  return [when('array', subject, checks)];
}
