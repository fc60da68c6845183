import { type Problem, problem, refuseAll } from '../base/errors.js';
import type { Supported } from '../model/services.js';
import type { FrequencyCap, Targeting } from '../spec/index.js';
import { countryFault, languageFault, regionFault } from '../base/codes.js';

const CODE_CHECKS = [
  ['geo_countries', countryFault],
  ['geo_countries_exclude', countryFault],
  ['geo_regions', regionFault],
  ['geo_regions_exclude', regionFault],
  ['language', languageFault],
] as const;

/** Refuses all that the seller cannot target, and all that would leave no one to reach. */
export function checkOverlay(
  overlay: Targeting,
  supported: Supported,
  field: string,
  countries?: readonly string[],
): void {
  const known: readonly string[] = supported.targeting;
  const message = `This seller can target only by ${known.join(', ')}.`;
  const unsupported = Object.keys(overlay).filter((key) => !known.includes(key));
  refuseAll([
    ...unsupported.map((key) => problem('UNSUPPORTED_FEATURE', message, `${field}.${key}`)),
    ...capProblems(overlay.frequency_cap ?? {}, supported, `${field}.frequency_cap`),
    ...overlayProblems(overlay, field),
    ...(countries ? coverageProblems(overlay, countries, field) : []),
  ]);
}

/** What is wrong with this targeting for any product. */
export function* overlayProblems(overlay: Targeting, field: string): Generator<Problem> {
  const invalid = (message: string, at: string) =>
    problem('INVALID_REQUEST', message, `${field}.${at}`);
  for (const [key, faultOf] of CODE_CHECKS) {
    for (const [index, code] of (overlay[key] ?? []).entries()) {
      const fault = faultOf(code);
      if (fault) yield invalid(fault, `${key}[${index}]`);
    }
  }

  const { geo_countries: countries, geo_regions: regions = [] } = overlay;
  const excluded = new Set([
    ...(overlay.geo_countries_exclude ?? []),
    ...(overlay.geo_regions_exclude ?? []),
  ]);
  for (const key of ['geo_countries', 'geo_regions'] as const) {
    for (const [index, code] of (overlay[key] ?? []).entries()) {
      const ban = [code, code.slice(0, 2)].find((place) => excluded.has(place));
      if (ban) yield invalid(`${code} is included, but ${ban} is excluded.`, `${key}[${index}]`);
    }
  }
  // A person must be in one of the countries and in one of the regions.
  const included = new Set(countries);
  if (countries && regions.length > 0 && !regions.some((each) => included.has(each.slice(0, 2)))) {
    yield invalid('None of these lies in geo_countries, and both must hold.', 'geo_regions');
  }
}

function* coverageProblems(overlay: Targeting, countries: readonly string[], field: string) {
  const message = `The product runs only in ${countries.join(', ')}.`;
  const isCovered = (code: string) => countries.includes(code.slice(0, 2));
  const { geo_countries, geo_regions, geo_countries_exclude: excluded = [] } = overlay;
  const isEmpty = {
    geo_countries: geo_countries?.some(isCovered) === false,
    geo_regions: geo_regions?.some(isCovered) === false,
    geo_countries_exclude: countries.every((each) => excluded.includes(each)),
  };
  for (const [key, leavesNoOne] of Object.entries(isEmpty)) {
    if (leavesNoOne) yield problem('INVALID_REQUEST', message, `${field}.${key}`);
  }
}

function* capProblems(cap: Partial<FrequencyCap>, { frequencyCaps }: Supported, field: string) {
  if (!frequencyCaps) return;
  const { per, windows } = frequencyCaps;
  const unsupported = (message: string, key: string) =>
    problem('UNSUPPORTED_FEATURE', message, `${field}.${key}`);
  if (cap.per && !per.includes(cap.per)) {
    yield unsupported(`This seller counts by ${per.join(', ')}.`, 'per');
  }
  const units = {
    window: cap.window?.unit,
    suppress: cap.suppress?.unit,
    suppress_minutes: cap.suppress_minutes === undefined ? undefined : ('minutes' as const),
  };
  for (const [key, unit] of Object.entries(units)) {
    if (unit && !windows.includes(unit)) {
      yield unsupported(`This seller counts in ${windows.join(', ')}.`, key);
    }
  }
}
