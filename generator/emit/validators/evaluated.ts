import { typeBits } from '../../model/analysis/json-types.js';
import { alwaysApplied, isAnything } from '../../model/graph.js';
import type { SchemaNode } from '../../model/types.js';
import { call, helper, line, not, routine, strings, type Code, type Line } from './code.js';
import { resolve } from './inspect.js';
import { regex } from './patterns.js';
import { check, checkOf } from './schema.js';
import { has, type Subject } from './subject.js';

export type Unevaluated = 'unevaluatedProperties' | 'unevaluatedItems';

export function unevaluatedCheck(node: SchemaNode, keyword: Unevaluated, subject: Subject): Code {
  const schema = node[keyword];
  if (!schema || isAnything(schema)) return 'true';
  const mark = routine(keyword === 'unevaluatedItems' ? 'markOwnItems' : 'markOwnFields', node);
  const rest = resolve(schema).never ? 'false' : checkOf(schema);
  return helper(keyword, subject.value, mark, rest, subject.report);
}

/**
 * The body of a routine that adds to `seen` what a schema evaluates. It takes the schema to have
 * passed: if a part that always applies has failed, so has the whole. `isOwner` is set for the
 * schema whose `keyword` is asking, which does not count itself.
 */
export function marker(root: SchemaNode, keyword: Unevaluated, isOwner: boolean): Line[] {
  const forItems = keyword === 'unevaluatedItems';
  const types = forItems ? typeBits.array : typeBits.object;
  const subject: Subject = { value: 'value', report: undefined, types, isWhole: false };
  const lines: Line[] = [];
  const members = new Set([root]);
  for (const node of members) {
    const rest = forItems ? node.items : node.additionalProperties;
    if (rest ?? (node[keyword] && !(isOwner && node === root))) {
      const all = forItems
        ? helper('markPrefix', 'seen', 'value.length')
        : helper('markFields', 'seen', 'value');
      return [line(1, '', all, ';')];
    }
    for (const mark of forItems ? itemMarks(node) : fieldMarks(node))
      lines.push(line(1, '', mark, ';'));
    for (const [condition, branch] of branches(node, subject)) {
      if (condition === 'false' || !canMark(branch, forItems)) continue;
      const mark = call(
        routine(forItems ? 'markItems' : 'markFields', resolve(branch)),
        'value',
        'seen',
      );
      if (condition === 'true') lines.push(line(1, '', mark, ';'));
      else lines.push(line(1, 'if (', condition, ') {'), line(2, '', mark, ';'), line(1, '}'));
    }
    for (const member of alwaysApplied(node)) members.add(member);
  }
  return lines;
}

function canMark(node: SchemaNode, forItems: boolean): boolean {
  const own = forItems
    ? (node.prefixItems ?? node.items ?? node.contains ?? node.unevaluatedItems)
    : (node.properties ??
      node.patternProperties ??
      node.additionalProperties ??
      node.unevaluatedProperties ??
      node.dependentSchemas);
  return Boolean(own ?? node.ref ?? node.allOf ?? node.anyOf ?? node.oneOf ?? node.conditional);
}

function fieldMarks({ properties, patternProperties = [] }: SchemaNode): Code[] {
  const marks = patternProperties.map(({ pattern }) =>
    helper('markFields', 'seen', 'value', regex(pattern)),
  );
  return properties?.size
    ? [helper('markKeys', 'seen', strings(properties.keys())), ...marks]
    : marks;
}

function itemMarks({ prefixItems, contains, containsEvaluates }: SchemaNode): Code[] {
  const marks = prefixItems ? [helper('markPrefix', 'seen', String(prefixItems.length))] : [];
  if (contains && containsEvaluates)
    marks.push(helper('markItems', 'seen', 'value', checkOf(contains)));
  return marks;
}

type Branch = [condition: Code, schema: SchemaNode];

/** The subschemas that count only for some values. */
function branches(node: SchemaNode, subject: Subject): Branch[] {
  const arms = [...(node.anyOf ?? []), ...(node.oneOf ?? [])];
  const found = arms.map((arm): Branch => [check(arm, subject), arm]);
  if (node.conditional) {
    const { condition, whenTrue, whenFalse } = node.conditional;
    const holds = check(condition, subject);
    found.push([holds, condition]);
    if (whenTrue) found.push([holds, whenTrue]);
    if (whenFalse) found.push([not(holds), whenFalse]);
  }
  if (subject.types === typeBits.object) {
    for (const [key, schema] of node.dependentSchemas ?? []) found.push([has(key), schema]);
  }
  return found;
}
