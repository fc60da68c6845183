import type { Json } from '../../runtime/json.js';
import { dereference } from '../model/graph.js';
import type { SchemaNode } from '../model/types.js';
import { atomsOf } from '../sample/atoms.js';
import { dependencyOf } from '../sample/branches.js';
import { constantFields, constraintsOf, namedKeys, fieldSchemas } from '../sample/constraints.js';

/** The first few of a list, and how many more there are. */
export function someOf(texts: readonly string[], most = 6, separator = ', '): string {
  const more = texts.length - most;
  return more > 1
    ? `${texts.slice(0, most).join(separator)} and ${more} more`
    : texts.join(separator);
}

export function valueList(values: readonly Json[], separator?: string): string {
  return someOf(
    values.map((value) => JSON.stringify(value)),
    6,
    separator,
  );
}

/** Names a union's arm by its tag, else by its title, else by what it asks for. */
export function describeArm(arm: SchemaNode): string {
  const constraints = constraintsOf(atomsOf([arm]));
  const tags = constantFields(constraints).map(([key, values]) => `${key} is ${valueList(values)}`);
  if (tags.length > 0) return tags.slice(0, 2).join(' and ');
  const title = arm.title ?? dereference(arm).title;
  if (title) return `it is ${JSON.stringify(title)}`;
  if (constraints.required.size > 0) return presence([...constraints.required]);
  const [kind, ...more] = constraints.kinds;
  const isContainer = more.length === 0 && (kind === 'array' || kind === 'object');
  return isContainer ? `it is an ${kind}` : describe(arm);
}

/** The gist of a condition or rule, as a clause. It is for reading: details may be left out. */
export function describe(node: SchemaNode, subject = '', depth = 0): string {
  const it = subject || 'it';
  const otherwise = `${it} fits a schema`;
  if (depth > 5) return otherwise;
  const constraints = constraintsOf(atomsOf([node]));
  if (constraints.kinds.length === 0) return `${it} is absent`;
  if (constraints.values) return `${it} is ${valueList(constraints.values, ' or ')}`;

  const inside = (key: string) => within(subject, key);
  const named = namedKeys(constraints);
  const present = [...constraints.required].filter((key) => !named.has(key)).map(inside);
  const clauses = present.length > 0 ? [presence(present)] : [];
  for (const key of [...named].slice(0, 4)) {
    const [schema] = fieldSchemas(constraints, key);
    if (schema) clauses.push(describe(schema, inside(key), depth + 1));
  }
  for (const { items } of constraints.plain) {
    if (items) clauses.push(describe(items, `${subject}[]`, depth + 1));
  }
  for (const rule of constraints.rules.slice(0, 3))
    clauses.push(describeRule(rule, subject, depth + 1));
  if (clauses.length > 0)
    return clauses.slice(0, 3).join(' and ') + (clauses.length > 3 ? ' …' : '');
  return constraints.plain.flatMap((atom) => describeLimits(atom, it))[0] ?? otherwise;
}

function describeLimits(atom: SchemaNode, it: string): string[] {
  const limits = (['minimum', 'maximum', 'minItems', 'maxItems', 'minLength'] as const).flatMap(
    (keyword) => (atom[keyword] === undefined ? [] : `${it} has ${keyword} ${atom[keyword]}`),
  );
  if (atom.pattern) limits.push(`${it} matches /${atom.pattern.source}/`);
  if (atom.types) limits.push(`${it} is of type ${atom.types.join(' or ')}`);
  return limits;
}

export function describeRule(rule: SchemaNode, subject = '', depth = 0): string {
  const { anyOf, oneOf, not, conditional, contains } = rule;
  const clause = (node: SchemaNode) => describe(node, subject, depth);
  const arms = (anyOf ?? oneOf)?.map((arm) => (depth === 0 ? describeArm(arm) : clause(arm)));
  if (arms) return `${oneOf ? 'exactly one' : 'any'} of (${someOf(arms, 3, '; ')})`;
  if (not) return `not (${clause(not)})`;
  if (contains) return `some item fits (${describe(contains, `${subject}[]`, depth)})`;
  if (conditional) {
    const { condition, whenTrue, whenFalse } = conditional;
    const branches = [
      whenTrue && `then ${clause(whenTrue)}`,
      whenFalse && `else ${clause(whenFalse)}`,
    ];
    return [`if ${clause(condition)}`, ...branches.filter(Boolean)].join(', ');
  }
  if (rule.allOf) return 'unevaluated fields or items are limited';
  const { key, consequence } = dependencyOf(rule);
  return `if ${within(subject, key)} is present, then ${clause(consequence)}`;
}

function within(subject: string, key: string): string {
  return subject ? `${subject}.${key}` : key;
}

function presence(fields: string[]): string {
  return `${someOf(fields, 4)} ${fields.length === 1 ? 'is' : 'are'} present`;
}
