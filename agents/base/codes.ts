import { iso31661 } from 'iso-3166/1.js';
import { iso31662 } from 'iso-3166/2.js';

/** Kosovo has no code of ISO's yet, and ad servers use this one. */
export const COUNTRIES: ReadonlySet<string> = new Set([
  ...iso31661.map((each) => each.alpha2),
  'XK',
]);
const REGIONS = new Set(iso31662.map((each) => each.code));

let languages: Intl.DisplayNames | undefined;

/** Each of these says what is wrong with a code, if anything is. */
export function countryFault(code: string): string | undefined {
  if (COUNTRIES.has(code)) return undefined;
  return `${code} is not an ISO 3166-1 country.${advice(currentCountry(code))}`;
}

export function regionFault(code: string): string | undefined {
  if (REGIONS.has(code)) return undefined;
  const likely = `${currentCountry(code.slice(0, 2))}${code.slice(2)}`;
  const example = REGIONS.has(likely) ? advice(likely) : ' One is US-NY.';
  return `${code} is not an ISO 3166-2 region.${example}`;
}

export function languageFault(tag: string): string | undefined {
  const [language = '', ...subtags] = tag.split('-');
  languages ??= new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  if (!/^[a-z]{2,3}$/i.test(language) || !languages.of(language)) {
    // People give a country for its language, such as jp for ja.
    const country = currentCountry(language.toUpperCase());
    const likely = country && new Intl.Locale(`und-${country}`).maximize().language;
    return `${tag} is not an ISO 639 language.${advice(likely)}`;
  }
  // What follows a single letter is an extension, not a country.
  const country = subtags.find((each) => /^[a-z]{1,2}$/i.test(each));
  return country?.length === 2 ? countryFault(country.toUpperCase()) : undefined;
}

/** Unicode knows what former and informal codes stand for, such as UK for GB. */
function currentCountry(code: string): string | undefined {
  const current = /^[A-Z]{2}$/.test(code) ? new Intl.Locale(`und-${code}`).region : undefined;
  return current && COUNTRIES.has(current) ? current : undefined;
}

function advice(likely: string | undefined): string {
  return likely ? ` Did you mean ${likely}?` : '';
}
