import { listed } from '../../../runtime/validation/messages.js';
import { isPrimitive, typeBits } from '../../model/analysis/json-types.js';
import { camelCase } from '../../model/names.js';
import { keywordsOf } from '../../model/node-keys.js';
import type { JsonType, SchemaNode } from '../../model/types.js';
import { literal, quote } from '../source.js';
import { and, call, choices, constant, fault, helper, or } from './code.js';
import type { Code, HelperName } from './code.js';
import { patternCheck } from './patterns.js';
import { when, type Subject } from './subject.js';

export function typeHelper(type: JsonType): HelperName {
  return type === 'null' ? 'nil' : type;
}

export function typeName(type: JsonType): string {
  if (type === 'null') return type;
  return `${/^[aeiou]/.test(type) ? 'an' : 'a'} ${type}`;
}

/** The commonest checks of a field, as they can be written in place. */
const quickTests: Partial<Record<HelperName, (limit?: string) => string>> = {
  string: () => "typeof item === 'string'",
  boolean: () => "typeof item === 'boolean'",
  array: () => 'Array.isArray(item)',
  minimum: (limit) => `item >= ${limit}`,
  minItems: (limit) => `item.length >= ${limit}`,
};

/** Calls a helper, unless a test in place, which is quicker, has shown that it would pass. */
function quickly(
  name: HelperName,
  value: string,
  report: string | undefined,
  limit?: string,
): Code {
  const test = value === 'item' ? quickTests[name]?.(limit) : undefined;
  return or(test ?? 'false', helper(name, value, limit, report));
}

export function typeCheck(declared: readonly JsonType[], { value, report, types }: Subject): Code {
  const allowed = declared.filter((type) => type !== 'integer' || !declared.includes('number'));
  if (allowed.some((type) => (types & ~typeBits[type]) === 0)) return 'true';
  const possible = allowed.filter((type) => (types & typeBits[type]) !== 0);
  const [type] = possible;
  if (type && allowed.length === 1) return quickly(typeHelper(type), value, report);
  return or(
    ...possible.map((type) => helper(typeHelper(type), value)),
    fault('wrongType', report, value, quote(listed(allowed.map(typeName), 'or'))),
  );
}

/** Calls the helper of each of these keywords that the schema has, with its limit. */
export function limits<Keyword extends HelperName & keyof SchemaNode>(
  node: SchemaNode & Partial<Record<NoInfer<Keyword>, number>>,
  { value, report }: Subject,
  keywords: readonly Keyword[],
): Code[] {
  return keywordsOf(node, keywords).map((keyword) =>
    quickly(keyword, value, report, String(node[keyword])),
  );
}

const numberLimits = [
  'minimum',
  'exclusiveMinimum',
  'maximum',
  'exclusiveMaximum',
  'multipleOf',
] as const;

/** Everything but `type` that looks at the value as a whole. The first fault is explanation enough. */
export function scalarChecks(node: SchemaNode, subject: Subject): Code {
  return and(
    constCheck(node, subject),
    enumCheck(node, subject),
    when('number', subject, () => limits(node, subject, numberLimits)),
    when('string', subject, () => stringChecks(node, subject)),
  );
}

function constCheck(node: SchemaNode, { value, report }: Subject): Code {
  if (!node.const) return 'true';
  const expected = literal(node.const.value);
  // TypeScript cannot type a constant that is an empty array.
  const hoisted = expected === '[]' ? expected : constant('expected', expected);
  return isPrimitive(node.const.value)
    ? helper('constant', value, expected, report)
    : helper('deepConstant', value, hoisted, report);
}

function enumCheck(node: SchemaNode, { value, report }: Subject): Code {
  if (!node.enum) return 'true';
  const name = node.enum.every(isPrimitive) ? 'member' : 'deepMember';
  return helper(name, value, choices(node.enum), report);
}

function stringChecks(node: SchemaNode, subject: Subject): Code[] {
  const { value, report } = subject;
  // Lengths come first: they are cheap, and they bound the text that a pattern has to read.
  const checks = limits(node, subject, ['minLength', 'maxLength']);
  if (node.assertsFormat && node.format) {
    checks.push(call(`v.${camelCase(node.format)}`, value, report));
  }
  if (node.formatCheck && node.format !== undefined) {
    const test: Code = { op: 'formatCheck', check: node.formatCheck };
    checks.push(helper('customFormat', value, test, quote(node.format), report));
  }
  if (node.pattern) checks.push(patternCheck(node.pattern, value, report));
  return checks;
}
