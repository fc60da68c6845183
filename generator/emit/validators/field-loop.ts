import { pascalCase } from '../../model/names.js';
import { regExpOf } from '../../model/patterns.js';
import type { SchemaNode } from '../../model/types.js';
import { quote } from '../source.js';
import { and, choose, helper, line, or, strings, walk, type Code, type Line } from './code.js';
import { resolve } from './inspect.js';
import { countedKeys, limitsOtherFields } from './objects.js';
import { regex } from './patterns.js';
import { callCheck, check } from './schema.js';
import { subjectOf, type Subject } from './subject.js';

/**
 * One pass over the keys that the value has: a schema declares dozens, and a payload uses few.
 * `later` are the checks that follow, for which it notes the fields that they ask about.
 */
export function fieldLoop(
  node: SchemaNode,
  depth: number,
  isWhole: boolean,
  later: readonly Code[],
): Line[] {
  const item = { ...subjectOf('item', 'at'), isWhole };
  const counted = countedKeys(node);
  const flags = assignFlags(node, later);
  const other = otherFieldCheck(node, item);
  // Cases are tried in order, so the fields that are always there come first.
  const fields = [...(node.properties ?? [])].sort(
    ([a], [b]) => Number(counted.has(b)) - Number(counted.has(a)),
  );
  const cases = fields.map(([key, schema]) => {
    const count = counted.has(key) ? 'required++; ' : '';
    const flag = flags.has(key) ? `${flags.get(key)} = true; ` : '';
    const before = `case ${quote(key)}: ${count}${flag}valid = `;
    return line(depth + 2, before, declaredFieldCheck(node, key, schema, item), '; break;');
  });
  // The comparison is quicker than `!`, but TypeScript refuses it if it can never hold.
  const canFail = other !== 'true' && (cases.length === 0 || limitsOtherFields(node));
  const isFaulty =
    canFail || cases.some(({ code }) => code !== 'true') ? 'valid === false' : '!valid';
  const verdict =
    cases.length === 0
      ? [line(depth + 1, 'const valid = ', other, ';')]
      : [
          line(depth + 1, 'let valid = true;'),
          line(depth + 1, 'switch (key) {'),
          ...cases,
          defaultCase(node, depth + 2, other),
          line(depth + 1, '}'),
        ];
  return [
    ...(counted.size > 0 ? [line(depth, 'let required = 0;')] : []),
    ...[...flags.values()].map((flag) => line(depth, `let ${flag} = false;`)),
    line(depth, 'for (const key in value) {'),
    line(depth + 1, 'const item = value[key];'),
    line(depth + 1, 'if (item === undefined) continue;'),
    line(depth + 1, 'const at = report?.field(value, key);'),
    ...verdict,
    line(depth + 1, 'if (at) at.declare();'),
    line(depth + 1, `else if (${isFaulty}) return false;`),
    line(depth, '}'),
  ];
}

/** Reading a field by name is slow when objects come in many shapes, and a variable is not. */
function assignFlags({ properties }: SchemaNode, later: readonly Code[]): Map<string, string> {
  const flags = new Map<string, string>();
  for (const code of later.flatMap(walk)) {
    if (typeof code === 'string' || code.op !== 'has' || !properties?.has(code.key)) continue;
    const name = `has${pascalCase(code.key)}`;
    const isTaken = [...flags.values()].includes(name);
    code.flag = flags.get(code.key) ?? (isTaken ? `${name}_${flags.size}` : name);
    flags.set(code.key, code.flag);
  }
  return flags;
}

/** A field that the schema says nothing of does not count as declared. */
function defaultCase(node: SchemaNode, depth: number, other: Code): Line {
  if (other === 'true') return line(depth, 'default: continue;');
  if (!limitsOtherFields(node))
    return line(depth, 'default: if (', other, ') continue; return false;');
  return line(depth, 'default: valid = ', other, ';');
}

function declaredFieldCheck(
  node: SchemaNode,
  key: string,
  schema: SchemaNode,
  item: Subject,
): Code {
  const byPattern = (node.patternProperties ?? [])
    .filter(({ pattern }) => regExpOf(pattern).test(key))
    .map((entry) => callCheck(entry.schema, item));
  return and(check(schema, item), ...byPattern);
}

function otherFieldCheck(node: SchemaNode, item: Subject): Code {
  const { additionalProperties, patternProperties = [] } = node;
  let additional = item.isWhole ? helper('json', 'item') : 'true';
  if (additionalProperties) {
    additional = resolve(additionalProperties).never
      ? helper('unexpected', 'at', strings(node.properties?.keys() ?? []))
      : (patternProperties.length > 1 ? callCheck : check)(additionalProperties, item);
  }
  const rules = patternProperties.map(({ pattern, schema }) => ({
    matches: helper('pattern', 'key', regex(pattern)),
    valid: callCheck(schema, item),
  }));
  if (rules[0] && rules.length === 1) return choose(rules[0].matches, rules[0].valid, additional);
  return and(
    ...rules.map(({ matches, valid }) => choose(matches, valid, 'true')),
    or(...rules.map(({ matches }) => matches), additional),
  );
}
