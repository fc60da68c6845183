import { equal } from './equality.js';
import { listed, mustBe, shorten } from './messages.js';
import type { Report } from './report.js';

type Choices = ReadonlySet<unknown>;

export function choices(values: readonly unknown[]): Choices {
  return new Set(values);
}

function show(value: unknown): string {
  return shorten(JSON.stringify(value));
}

/** `const`, for a primitive. */
export function constant(value: unknown, expected: unknown, report?: Report): boolean {
  return report ? reportConstant(value === expected, expected, report) : value === expected;
}

/** `const`, for an array or an object. */
export function deepConstant(value: unknown, expected: unknown, report?: Report): boolean {
  const valid = equal(value, expected);
  return report ? reportConstant(valid, expected, report) : valid;
}

function reportConstant(valid: boolean, expected: unknown, report: Report): boolean {
  if (!valid) return mustBe(report, 'const', show(expected));
  if (report.parent) report.parent.matchedTags++;
  return true;
}

/** `enum`, when every choice is a primitive. */
export function member(value: unknown, allowed: Choices, report?: Report): boolean {
  return allowed.has(value) || notAChoice(report, value, allowed);
}

export function deepMember(value: unknown, allowed: Choices, report?: Report): boolean {
  for (const choice of allowed) if (equal(value, choice)) return true;
  return notAChoice(report, value, allowed);
}

const descriptions = /* @__PURE__ */ new WeakMap<Choices, string>();

export function describeChoices(allowed: Choices): string {
  let text = descriptions.get(allowed);
  if (text === undefined) {
    text = listed([...allowed].map(show), 'or') || 'absent';
    descriptions.set(allowed, text);
  }
  return text;
}

export function notAChoice(report: Report | undefined, value: unknown, allowed: Choices): false {
  return report !== undefined && reportChoices(report, value, allowed);
}

function reportChoices(report: Report, value: unknown, allowed: Choices): false {
  const expected = describeChoices(allowed);
  const message = `must be ${expected}`;
  return report.add({
    keyword: 'enum',
    expected,
    message,
    improve({ nearest }) {
      if (typeof value !== 'string' || allowed.size === 1) return undefined;
      const meant = nearest(
        value,
        [...allowed].filter((choice) => typeof choice === 'string'),
      );
      return meant && `${message}; did you mean ${show(meant)}?`;
    },
  });
}
