export type { BriefTerms } from './proposal.js';
