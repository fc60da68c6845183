import { counted, mustBe } from './messages.js';
import type { Report } from './report.js';

function codePoints(text: string): number {
  let count = 0;
  for (let index = 0; index < text.length; index++) {
    if ((text.codePointAt(index) ?? 0) > 0xffff) index++;
    count++;
  }
  return count;
}

// A code point is one or two code units, so `length` settles nearly every case.

export function minLength(value: string, limit: number, report?: Report): boolean {
  return value.length >= limit * 2 || hasEnough(value, limit, report);
}

export function maxLength(value: string, limit: number, report?: Report): boolean {
  return value.length <= limit || hasFewEnough(value, limit, report);
}

function hasEnough(value: string, limit: number, report?: Report): boolean {
  if (value.length >= limit && codePoints(value) >= limit) return true;
  return mustBe(report, 'minLength', `at least ${counted(limit, 'character')} long`);
}

function hasFewEnough(value: string, limit: number, report?: Report): boolean {
  if (value.length <= limit * 2 && codePoints(value) <= limit) return true;
  return mustBe(report, 'maxLength', `at most ${counted(limit, 'character')} long`);
}

export function pattern(value: string, expression: RegExp, report?: Report): boolean {
  try {
    return expression.test(value) || (report !== undefined && mismatch(report, expression.source));
  } catch {
    // The engine's stack for backtracking is finite.
    return mustBe(report, 'pattern', 'short enough to be matched with its pattern');
  }
}

/** A pattern `^[...]{least,most}$`, given as `^[...]*$`. */
export function countedPattern(
  value: string,
  run: RegExp,
  least: number,
  most: number,
  report?: Report,
): boolean {
  if (value.length >= least && value.length <= most && run.test(value)) return true;
  return report !== undefined && mismatch(report, `${run.source.slice(0, -2)}{${least},${most}}$`);
}

function mismatch(report: Report, source: string): false {
  return mustBe(report, 'pattern', `text that matches /${source}/`);
}

/** For a pattern that would not be safe or legal as a literal. */
export function expression(source: string, flags: string): RegExp {
  return new RegExp(source, flags);
}

/** A format whose check the user supplies. */
export function customFormat(
  value: string,
  test: (text: string) => boolean,
  name: string,
  report?: Report,
): boolean {
  return test(value) || mustBe(report, 'format', `in the format "${name}"`);
}
