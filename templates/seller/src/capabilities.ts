import type { Supported } from '../generated/seller/index.js';

/** Who may be invoiced. A new account gets the first. */
export const SUPPORTED_BILLING: Supported['billing'] = ['operator', 'advertiser'];

/** What the ad server can target. A package that asks for more is refused, never half served. */
export const SUPPORTED_TARGETING: Supported['targeting'] = [
  'geo_countries',
  'geo_countries_exclude',
  'geo_regions',
  'geo_regions_exclude',
  'language',
  'frequency_cap',
];

/** What the ad server can count a frequency cap by, and over which windows. */
export const SUPPORTED_FREQUENCY_CAPS: Supported['frequencyCaps'] = {
  per: ['individuals', 'households', 'devices', 'cookies'],
  windows: ['minutes', 'hours', 'days', 'campaign'],
};
