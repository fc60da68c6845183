import { isAnything } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';
import { quote } from '../source.js';
import { helper, list, type Code } from './code.js';
import { describe } from './describe.js';
import { unevaluatedCheck } from './evaluated.js';
import { limits } from './scalars.js';
import { checkOf } from './schema.js';
import { when, type Subject } from './subject.js';

/** Whether `arrayCheck` visits each item, if it is asked to check the whole value. */
export function hasItemKeywords({ items, prefixItems, uniqueItems }: SchemaNode): boolean {
  return (items ?? prefixItems ?? uniqueItems) !== undefined;
}

export function arrayCheck(node: SchemaNode, subject: Subject): Code {
  return when('array', subject, () => arraySteps(node, subject));
}

function arraySteps(node: SchemaNode, subject: Subject): Code[] {
  const { value, report } = subject;
  const { prefixItems, items, contains, minContains = 1, maxContains } = node;
  const checks: Code[] = [];
  // With a report these two go on past a fault, so they come before the checks that stop.
  if (prefixItems) {
    checks.push(
      helper('prefixItems', value, list(prefixItems.map((item) => checkOf(item))), report),
    );
  }
  // Comparing items is safe only once they are known to be JSON.
  const needsWalk = subject.isWhole || node.uniqueItems;
  if (items ? needsWalk || !isAnything(items) : needsWalk && hasItemKeywords(node)) {
    const each = items ? checkOf(items) : 'v.json';
    if (prefixItems)
      checks.push(helper('itemsFrom', value, String(prefixItems.length), each, report));
    else if (each === 'v.string') checks.push(helper('strings', value, report));
    else checks.push(helper('items', value, each, report));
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
  return checks;
}
