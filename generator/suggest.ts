import { nearest } from '../runtime/validation/nearest.js';

/** ` Did you mean "x"?`, or nothing when no candidate is close. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const likely = nearest(word, [...candidates]);
  return likely === undefined ? '' : ` Did you mean "${likely}"?`;
}
