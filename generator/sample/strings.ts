import { greatest, least, patternsOf, type Constraints } from './constraints.js';
import { lengthRange, maxStringLength, stringMatching } from './pattern.js';

const byFormat: Record<string, string> = {
  'date-time': '2027-01-01T00:00:00Z',
  byte: 'ZXhhbXBsZQ==',
  date: '2027-01-01',
  time: '00:00:00Z',
  duration: 'P1D',
  email: 'user@example.com',
  hostname: 'example.com',
  ipv4: '192.0.2.1',
  ipv6: '2001:db8::1',
  uri: 'https://example.com',
  'uri-reference': 'https://example.com',
  'uri-template': 'https://example.com',
  iri: 'https://example.com',
  'iri-reference': 'https://example.com',
  uuid: '00000000-0000-4000-8000-000000000000',
  'json-pointer': '/example',
  'relative-json-pointer': '0',
};

const byName: [RegExp, string][] = [
  [/currenc(y|ies)$/i, 'USD'],
  [/countr(y|ies)$/i, 'US'],
  [/languages?$/i, 'en'],
  [/domains?$/i, 'example.com'],
  [/ur[il]s?$/i, 'https://example.com'],
  [/time_?zone$/i, 'UTC'],
];

const variantsPerPattern = 24;

function lengthsOf(constraints: Constraints): { min: number; max: number } {
  const ranges = patternsOf(constraints).map(lengthRange);
  return {
    min: Math.max(greatest(constraints, 'minLength'), ...ranges.map((range) => range[0])),
    max: Math.min(least(constraints, 'maxLength'), ...ranges.map((range) => range[1])),
  };
}

/** Strings to try for the field `name`, the most plausible first. */
export function* stringCandidates(constraints: Constraints, name: string): Generator<string> {
  const { min, max } = lengthsOf(constraints);
  if (min > maxStringLength) return;
  const fit = (text: string) => text.padEnd(min, 'a').slice(0, max);

  const plausible = constraints.plain.flatMap(({ format = '' }) =>
    Object.hasOwn(byFormat, format) ? (byFormat[format] ?? []) : [],
  );
  for (const [suffix, text] of byName) if (suffix.test(name)) plausible.push(text);
  plausible.push('example');
  yield* plausible;
  // Before any padded guess, since a long text that fails can make a pattern backtrack for ever.
  for (const pattern of patternsOf(constraints)) yield stringMatching(pattern, min, 0);
  yield* plausible.flatMap((text) => [fit(text), fit(`${text}/`), text.padStart(min, 'a')]);

  for (const pattern of patternsOf(constraints)) {
    for (let variant = 0; variant < variantsPerPattern; variant++) {
      for (const extra of [0, 2, 8]) yield stringMatching(pattern, min + extra, variant);
    }
    const shortest = stringMatching(pattern, 0, 0);
    yield* [fit(shortest), shortest.padStart(min, 'a'), fit(`${shortest}example.com`)];
    yield stringMatching(pattern, Math.min(max, 300), 0);
  }

  // What is left is to avoid something: an excluded value, pattern or format.
  for (let count = 2; count <= constraints.excludedValues.length + 2; count++) {
    yield* plausible.map((text) => fit(text.replace(/example|1(?!.*1)/, `$&${count}`)));
    yield* [fit(String(count)), fit(plausible[0]?.replace('2027', String(2026 + count)) ?? '')];
  }
  yield* ['http://example.com', 'Not valid!', '{', ' ', '\n', ''].map(fit);
}

/** Whether it is certain that no string satisfies the constraints. */
export function noStringFits(constraints: Constraints): boolean {
  const { min, max } = lengthsOf(constraints);
  if (min > max) return true;
  return constraints.plain.some(({ not }) =>
    constraints.plain.some(
      (atom) =>
        (not?.pattern && not.pattern.source === atom.pattern?.source) ||
        (not?.assertsFormat && atom.assertsFormat && not.format === atom.format),
    ),
  );
}
