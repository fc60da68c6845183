import type { Targeting } from '../spec/index.js';
import { COUNTRIES } from '../base/codes.js';
import type { BriefTerms } from '../model/proposal.js';

const MAX_READ = 10_000;
const CURRENCIES = new Set(Intl.supportedValuesOf('currency'));
const SYMBOLS: Record<string, string | undefined> = { '€': 'EUR', '£': 'GBP' };
const SCALES: Record<string, number | undefined> = { k: 1e3, m: 1e6, million: 1e6 };
const MONEY =
  /(?:\b([A-Z]{3}) ?|([$€£]))((?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d{1,2})?)(?![.,]?\d) ?([kKM]\b|million)?/g;
const PLACES = /(?<!not )\bonly (?:in|to) ([^.;:\n]{2,200})/gi;
const AGES =
  /(?<!not )\bonly\b[^.;\n]{0,40}?\b(?:ages?|aged|adults) (\d\d) ?(?:-|–|to|through) ?(\d\d)\b/i;

/** Finds a total such as `USD 1,000` or `$50K`, and the countries or ages that follow "only". */
export function readBrief(brief: string): BriefTerms {
  const text = brief.slice(0, MAX_READ);
  return { budget: budgetIn(text), targeting: targetingIn(text) };
}

function budgetIn(text: string): BriefTerms['budget'] {
  const amounts = [...text.matchAll(MONEY)].flatMap(
    ([, code, symbol = '', digits = '', scale = '']) => {
      if (code && !CURRENCIES.has(code)) return [];
      const amount = Number(digits.replaceAll(',', '')) * (SCALES[scale.toLowerCase()] ?? 1);
      return { amount, currency: code ?? SYMBOLS[symbol] };
    },
  );
  // A smaller sum is more likely a price.
  return amounts.sort((a, b) => b.amount - a.amount)[0];
}

function targetingIn(text: string): Targeting | undefined {
  const countries = [
    ...new Set([...text.matchAll(PLACES)].flatMap(([, list = '']) => leadingCountries(list))),
  ];
  const [, min, max] = AGES.exec(text) ?? [];
  const age = Number(min) <= Number(max) && {
    min: Number(min),
    max: Number(max),
    include_unknown: false,
  };
  if (countries.length === 0 && !age) return undefined;
  return {
    ...(countries.length > 0 && { geo_countries: countries }),
    ...(age && { demographics: { age } }),
  };
}

/** The list ends at the first thing that is not a country. */
function leadingCountries(list: string): string[] {
  const codes = list
    .split(/,? and |, | or /)
    .map((name) => countryCodes().get(name.trim().replace(/^the /, '')));
  const end = codes.indexOf(undefined);
  return (end < 0 ? codes : codes.slice(0, end)) as string[];
}

let knownCountries: Map<string, string> | undefined;

/** By English name, and by the short names that English has. Most codes are also other words. */
function countryCodes(): Map<string, string> {
  if (knownCountries) return knownCountries;
  const styles = (['long', 'short'] as const).map(
    (style) => new Intl.DisplayNames('en', { type: 'region', style, fallback: 'none' }),
  );
  const entries = [...COUNTRIES].flatMap((code) =>
    styles.map((names) => [names.of(code) ?? '', code] as const),
  );
  return (knownCountries = new Map(entries.filter(([name]) => name)));
}
