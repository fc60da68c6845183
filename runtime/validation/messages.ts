import type { Report } from './report.js';

// Messages never quote the value under test: it may be a secret, or megabytes long.

const longestQuote = 80;
const longestList = 12;

export function shorten(text: string): string {
  return text.length > longestQuote ? `${text.slice(0, longestQuote)}…` : text;
}

const controls = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** Escapes control characters, so that a key cannot forge a line in a log or a terminal. */
export function printable(text: string): string {
  if (text.search(controls) === -1) return text;
  return text.replace(
    controls,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function fieldName(key: string): string {
  return `\`${printable(shorten(key))}\``;
}

export function listed(items: readonly string[], conjunction: 'and' | 'or'): string {
  const shown =
    items.length > longestList
      ? [...items.slice(0, longestList - 1), `${items.length - longestList + 1} others`]
      : items;
  const last = shown.at(-1) ?? '';
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${conjunction} ${last}` : last;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function kindOf(value: unknown): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'an array';
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

export function fail(report: Report | undefined, keyword: string, message: string): false {
  return report?.add({ keyword, message }) ?? false;
}

export function mustBe(report: Report | undefined, keyword: string, expected: string): false {
  return report?.add({ keyword, expected, message: `must be ${expected}` }) ?? false;
}
