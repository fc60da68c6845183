export { coreRules } from './rules.js';

export const release = {};
