import { isRecord, type Json, type JsonObject } from '../json.js';
import { listed } from '../validation/messages.js';
import { listOf, membersOf, namesOf } from './keywords.js';
import { shapeOf } from './read-shape.js';
import type { Shape } from './shape.js';

const MAX_NESTING = 3;
const MAX_ARMS = 8;
const MAX_SUMMARY_LENGTH = 160;
const seeSchema = 'a rule of the complete schema holds';

/** The first sentence of a description, of bounded length. */
export function summary(description: string): string {
  const [sentence = ''] = description.trim().split(/(?<!\b(?:e\.g|i\.e|vs|etc))(?<=.)\.\s|\n\n/, 1);
  const text = sentence.replaceAll(/\s+/g, ' ').replace(/\.$/, '');
  if (text.length <= MAX_SUMMARY_LENGTH) return `${text}.`;
  return `${text.slice(0, MAX_SUMMARY_LENGTH).replace(/\s\S*$/, '')}…`.toWellFormed();
}

/**
 * The combinators and conditionals of a shape, in words. `shown` is a union that needs none, and
 * a condition that starts from a field for which `isAside` holds is left out.
 */
export function rulesInWords(
  shape: Shape,
  shown?: Json[],
  isAside?: (key: string) => boolean,
): string[] {
  const say = (schema: Json) => clause(schema, 0);
  const sentences = shape.rules.flatMap((rule) => {
    const found: string[] = [];
    for (const [keyword, count] of unionCounts) {
      const arms = listOf(rule[keyword]);
      // A union of constants is shown as an enum, and one of several releases under other arms.
      const isEnum = arms.every((arm) => shapeOf(arm).values);
      if (isEnum || arms === shown || (shown && !shape.unions.includes(arms))) continue;
      const cases = [...new Set(arms.slice(0, MAX_ARMS).map(say))];
      if (arms.length > MAX_ARMS) cases.push('another case of the complete schema');
      found.push(`${count} of these must hold: ${cases.join('; ')}.`);
    }
    if (rule['not'] !== undefined) found.push(`It is an error if ${say(rule['not'])}.`);
    const { if: condition, then: whenTrue, else: whenFalse } = rule;
    if (condition !== undefined && whenTrue !== undefined) {
      found.push(`If ${say(condition)}, make sure that ${say(whenTrue)}.`);
    }
    if (condition !== undefined && whenFalse !== undefined) {
      found.push(`Unless ${say(condition)}, make sure that ${say(whenFalse)}.`);
    }
    for (const [key, needed] of membersOf(rule['dependentRequired'])) {
      const names = namesOf(needed).map(code);
      if (names.length > 0) found.push(`${code(key)} needs ${listed(names, 'and')}.`);
    }
    for (const [key, branch] of membersOf(rule['dependentSchemas'])) {
      found.push(`If ${code(key)} is given, make sure that ${say(branch)}.`);
    }
    return found;
  });
  return [...new Set(sentences)].filter((sentence) => {
    const [, subject] = /^(?:If |It is an error if )?\(?`([^`]+)`/.exec(sentence) ?? [];
    return subject === undefined || !isAside?.(subject);
  });
}

const unionCounts = [
  ['oneOf', 'Exactly one'],
  ['anyOf', 'At least one'],
] as const;

function code(key: string): string {
  return `\`${key}\``;
}

function areGiven(keys: string[], state: string): string {
  return `${listed(keys.map(code), 'and')} ${keys.length > 1 ? 'are' : 'is'} ${state}`;
}

/** A statement that is true of the values that `schema` takes: "`mode` is "brief"". */
function clause(schema: Json, depth: number): string {
  if (depth > MAX_NESTING) return seeSchema;
  const shape = shapeOf(schema);
  if (shape.types?.length === 0) return 'this case does not arise';
  const parts: string[] = [];
  const given = new Set(shape.required);
  const unexplained: string[] = [];
  for (const [key, field] of shape.properties) {
    const fieldShape = shapeOf(field);
    const demand = demandOn(fieldShape);
    if (fieldShape.types?.length === 0) parts.push(areGiven([key], 'absent'));
    else if (demand) parts.push(`${code(key)}${given.delete(key) ? '' : ' (if given)'} ${demand}`);
    else if (isNested(fieldShape)) unexplained.push(key);
  }
  if (given.size > 0) parts.push(areGiven([...given], 'given'));
  if (unexplained.length > 0) parts.push(areGiven(unexplained, 'as the complete schema says'));
  const own = demandOn(shape);
  if (own) parts.push(`it ${own}`);
  for (const rule of shape.rules) parts.push(...innerClauses(rule, depth + 1));
  if (parts.length === 0 && shape.types) return `its type is ${listed(shape.types, 'or')}`;
  return [...new Set(parts)].join(' and ') || seeSchema;
}

function innerClauses(rule: JsonObject, depth: number): string[] {
  const parts = unionCounts.flatMap(([keyword]) => {
    const arms = listOf(rule[keyword]);
    if (arms.length > MAX_ARMS) return seeSchema;
    const cases = arms.map((arm) => clause(arm, depth));
    return cases.length > 1 ? `(${cases.join(' or ')})` : cases;
  });
  const { not: excluded } = rule;
  if (excluded !== undefined) {
    const absent = absentKeys(excluded);
    parts.push(absent ? areGiven(absent, 'absent') : `not (${clause(excluded, depth)})`);
  }
  if (rule['if'] ?? rule['dependentRequired'] ?? rule['dependentSchemas']) parts.push(seeSchema);
  return parts;
}

/** The keys that `not` forbids, if that is all that it does. */
function absentKeys(excluded: Json): string[] | undefined {
  if (!isRecord(excluded) || Object.keys(excluded).length !== 1) return undefined;
  const required = namesOf(excluded['required']);
  if (required.length === 1) return required;
  const keys = listOf(excluded['anyOf']).map(absentKeys);
  return keys.length > 0 && keys.every((each) => each !== undefined) ? keys.flat() : undefined;
}

function isNested({ properties, required, rules, items }: Shape): boolean {
  return properties.size + required.length + rules.length > 0 || items !== undefined;
}

function demandOn({ values, limits }: Shape): string | undefined {
  const shown = values?.map((value) => JSON.stringify(value));
  if (shown) return `is ${listed(shown, 'or')}`;
  const bounds = Object.entries(limits).map(([name, limit]) => `${name} ${JSON.stringify(limit)}`);
  return bounds.length > 0 ? `has ${bounds.join(', ')}` : undefined;
}
