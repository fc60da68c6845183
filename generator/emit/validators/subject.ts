import { everyType, typeBits, type Types } from '../../model/analysis/json-types.js';
import { quote } from '../source.js';
import { and, helper, not, or, type Code } from './code.js';
import { isInherited } from './inspect.js';

/** What a piece of code checks. */
export interface Subject {
  /** An expression that is cheap to repeat. */
  value: string;
  /** Where faults go. Conditions and negations have no report: only their verdict counts. */
  report: string | undefined;
  /** The types that the value can still have. */
  types: Types;
  /** Whether the check must also see that every part of the value is JSON, described or not. */
  isWhole: boolean;
}

export function subjectOf(value: string, report: string | undefined): Subject {
  return { value, report, types: everyType, isWhole: true };
}

export function silent(subject: Subject): Subject {
  return { ...subject, report: undefined };
}

/** The subject of a check that runs beside one of the whole. */
export function partial(subject: Subject): Subject {
  return { ...subject, isWhole: false };
}

/** Whether the subject is the routine's own parameter, and an object, so its fields can be read. */
export function isOwnObject({ value, types }: Subject): boolean {
  return value === 'value' && types === typeBits.object;
}

/** Applies checks that hold only for values of one type. */
export function when(
  type: 'string' | 'number' | 'array',
  { value, types }: Subject,
  checks: () => Code[],
): Code {
  if ((types & typeBits[type]) === 0) return 'true';
  const isOther = (types & ~typeBits[type]) === 0 ? 'false' : not(helper(type, value));
  return or(isOther, and(...checks()));
}

/** In brackets, as `noPropertyAccessFromIndexSignature` demands. Engines treat both forms alike. */
export function fieldOf(key: string): string {
  if (isInherited(key)) return `v.own(value, ${quote(key)})`;
  return `value[${quote(key)}]`;
}

export function has(key: string): Code {
  return { op: 'has', key, field: fieldOf(key), isPresent: true };
}

export function lacks(key: string): Code {
  return not(has(key));
}
