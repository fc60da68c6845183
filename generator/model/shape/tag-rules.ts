import type { Json } from '../../../runtime/json.js';
import { isPrimitive } from '../analysis/json-types.js';
import { append } from '../collections.js';
import { dereference, hasOnly } from '../graph.js';
import type { SchemaNode } from '../types.js';

/** "If this field has one of these values, then ...". */
interface TagRule {
  /** The member of `allOf` that says so. */
  member: SchemaNode;
  key: string;
  values: Json[];
  condition: SchemaNode;
  outcome: SchemaNode;
}

/** The rules on one field, as cases that exclude each other. */
export interface TagSwitch {
  key: string;
  members: SchemaNode[];
  cases: { values: Json[]; outcomes: SchemaNode[] }[];
  /** An `if` that does not require the field also holds without it. */
  whenAbsent: SchemaNode[];
  /** Whether some rule leaves a value that is no object alone. */
  sparesOtherTypes: boolean;
}

/** Fewer are cheap to multiply out. */
const minRules = 3;

/** Finds the members of an `allOf` that all test one field, so that they need not be multiplied. */
export function tagSwitchesOf(members: SchemaNode[]): TagSwitch[] {
  if (members.length < minRules) return [];
  const byKey = new Map<string, TagRule[]>();
  for (const rule of members.map(ruleOf)) if (rule) append(byKey, rule.key, rule);
  return [...byKey].flatMap(([key, rules]) =>
    rules.length < minRules ? [] : switchOf(key, rules),
  );
}

function ruleOf(member: SchemaNode): TagRule | undefined {
  const node = dereference(member);
  const { whenTrue: outcome, whenFalse } = node.conditional ?? {};
  if (!node.conditional || !outcome || whenFalse || !hasOnly(node, 'conditional')) return undefined;
  const condition = dereference(node.conditional.condition);
  const [[key, schema] = [], second] = condition.properties ?? [];
  if (key === undefined || !schema || second) return undefined;
  const isOnlyAboutKey =
    hasOnly(condition, 'properties', 'required', 'types') &&
    (condition.required ?? []).every((name) => name === key) &&
    (condition.types?.includes('object') ?? true);
  const values = listedValues(dereference(schema));
  return isOnlyAboutKey && values ? { member, key, values, condition, outcome } : undefined;
}

function listedValues(node: SchemaNode): Json[] | undefined {
  const values = node.const ? [node.const.value] : node.enum;
  const isTypeMet = (value: Json) => node.types?.some((type) => type === typeof value) ?? true;
  const isPlain = hasOnly(node, node.const ? 'const' : 'enum', 'types');
  return isPlain && values?.every((value) => isPrimitive(value) && isTypeMet(value))
    ? values
    : undefined;
}

function switchOf(key: string, rules: TagRule[]): TagSwitch {
  const rulesByValue = new Map<Json, number[]>();
  for (const [index, { values }] of rules.entries()) {
    for (const value of values) append(rulesByValue, value, index);
  }
  // Values that meet the same rules are one case.
  const cases = new Map<string, TagSwitch['cases'][number]>();
  for (const [value, indexes] of rulesByValue) {
    if (cases.get(indexes.join())?.values.push(value)) continue;
    const outcomes = indexes.flatMap((index) => rules[index]?.outcome ?? []);
    cases.set(indexes.join(), { values: [value], outcomes });
  }
  const unguarded = rules.filter(({ condition }) => !condition.required?.length);
  return {
    key,
    members: rules.map(({ member }) => member),
    cases: [...cases.values()],
    whenAbsent: unguarded.map(({ outcome }) => outcome),
    sparesOtherTypes: unguarded.some(({ condition }) => condition.types),
  };
}
