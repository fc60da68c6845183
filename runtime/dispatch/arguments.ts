import { argumentsOf, shapeOf } from '../advertise/read-shape.js';
import type { ToolDefinition } from '../definition.js';
import { isRecord, pointerSegment } from '../json.js';
import { markedDigits, restoreNumbers } from '../long-numbers.js';
import type { Issue } from '../validation/issue.js';
import { excessIn, type JsonLimits, parseSurveyed, surveyJson } from './json-survey.js';
import type { Call } from './types.js';

const startsAsJson = /^\s*[[{]/;
/** A JSON-RPC message, its `params` and their `arguments` lie above an argument. */
const LEVELS_ABOVE = 3;
/** The request's own parts are already spent, so its strings get only this much more. */
const SHARE_OF_PARTS = 1 / 8;

/**
 * Some LLM hosts send an object or a list as a string that holds its JSON. Where the schema does not
 * take that string, the call is read as if the value itself had been sent.
 */
export function withJsonArguments(tool: ToolDefinition, call: Call, limits: JsonLimits): Call {
  const { input } = call;
  if (!isRecord(input)) return call;
  const candidates: string[] = [];
  for (const key in input) {
    const value = input[key];
    if (typeof value === 'string' && startsAsJson.test(value)) candidates.push(key);
  }
  if (candidates.length === 0) return call;

  const wanted = candidates.filter(wantsJsonValue(tool, input));
  const read = new Map<string, unknown>();
  let { hasLongNumbers } = call;
  let maxParts = limits.maxParts * SHARE_OF_PARTS;
  for (const key of wanted) {
    const text = restoreNumbers(input[key] as string);
    const survey = surveyJson(text, maxParts);
    if (excessIn(survey, { ...limits, maxParts })) continue;
    if (survey.depth + LEVELS_ABOVE > limits.maxDepth) continue;
    maxParts -= survey.parts;
    try {
      read.set(key, parseSurveyed(text, survey));
      hasLongNumbers ||= survey.longNumbers.length > 0;
    } catch {
      // It stays a string, and the validator says what is wanted there.
    }
  }
  return { ...call, input: { ...input, ...Object.fromEntries(read) }, hasLongNumbers };
}

function wantsJsonValue({ request }: ToolDefinition, input: Record<string, unknown>) {
  const { properties } = argumentsOf(request.schema.root);
  let issues: Issue[] | undefined;
  return (key: string): boolean => {
    const field = properties.get(key);
    if (field === undefined) return false;
    const { types } = shapeOf(field);
    const kind = (input[key] as string).trimStart().startsWith('[') ? 'array' : 'object';
    if (types && !types.includes(kind)) return false;
    if (types && !types.includes('string')) return true;
    // It takes some strings too, as a status or a list of statuses does. Is this one of them?
    issues ??= request.validate(input);
    return issues.some(({ pointer }) => pointer === pointerTo(key));
  };
}

function pointerTo(key: string): string {
  return `/${pointerSegment(key)}`;
}

/**
 * Turns the marked numbers of a parsed value back into numbers, in place, or returns the first that
 * cannot be one. A fraction is rounded, as every JSON reader does. An integer may be an id, so it is
 * not. What lies in a field named `echoed` is only ever sent back, so it stays marked.
 */
export function settleLongNumbers(value: unknown, echoed: string | undefined): Issue | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const members = value as Record<string | number, unknown>;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    if (key === echoed) continue;
    const digits = markedDigits(members[key]);
    if (digits !== undefined) members[key] = Number(digits);
    const isLost = digits !== undefined && !(/[.e]/i.test(digits) && Number.isFinite(members[key]));
    const issue = isLost ? tooLarge : settleLongNumbers(members[key], echoed);
    if (issue) return { ...issue, pointer: `/${pointerSegment(key)}${issue.pointer}` };
  }
  return undefined;
}

const tooLarge: Issue = {
  pointer: '',
  keyword: 'maximum',
  message: 'is past 2^53 and would be rounded; send it as a string',
};
