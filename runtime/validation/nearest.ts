import { distance } from 'fastest-levenshtein';

function fold(word: string): string {
  return word.toLowerCase().replaceAll(/[-_\s]/g, '');
}

/** The candidate that `word` was probably meant to be, if any is close enough. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const folded = fold(word.slice(0, 200));
  let best: string | undefined;
  let bestDistance = Math.min(3, Math.ceil(folded.length / 4)) + 1;
  for (const candidate of candidates) {
    const edits = distance(folded, fold(candidate));
    if (edits < bestDistance) [best, bestDistance] = [candidate, edits];
  }
  return best;
}
