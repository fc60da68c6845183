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

/**
 * From AdCP 3.2: make it true once your ad server keeps to an order's `dailyBudgetCap`. Until then,
 * only a seller whose ad server is simulated takes daily caps.
 */
export const SUPPORTS_DAILY_CAPS: Supported['dailyCaps'] = undefined;
