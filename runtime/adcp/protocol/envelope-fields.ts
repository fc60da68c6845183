import { ENVELOPE_FIELDS } from './passed-over.js';

/** Even a closed request schema must let these pass. */
export const ENVELOPE_POINTERS = new Set(ENVELOPE_FIELDS.map((name) => `/${name}`));
