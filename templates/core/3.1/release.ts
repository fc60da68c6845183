import type { Release } from './model/release.js';

export { capabilitiesOf } from './capabilities.js';
export { sharedRules as coreRules } from './rules.js';

/** The core is written for AdCP 3.1, so this release adds nothing. */
export const release: Release = {};
