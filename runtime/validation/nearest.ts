import { distance } from 'fastest-levenshtein';

const longestWord = 200;

function fold(word: string): string {
  return word.toLowerCase().replace(/[-_\s]/g, '');
}

/** Two neighbouring letters that changed places are one slip, though two edits. */
function isSwap(left: string, right: string): boolean {
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  return (
    left[index] === right[index + 1] &&
    left[index + 1] === right[index] &&
    left.slice(index + 2) === right.slice(index + 2)
  );
}

/** The candidate that `word` was probably meant to be, if any is close enough. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const folded = fold(word.slice(0, longestWord));
  let best: string | undefined;
  let fewestSlips = Math.min(3, Math.ceil(folded.length / 4)) + 1;
  for (const candidate of candidates) {
    const other = fold(candidate.slice(0, longestWord));
    if (Math.abs(other.length - folded.length) >= fewestSlips) continue;
    const edits = distance(folded, other);
    const slips = edits === 2 && isSwap(folded, other) ? 1 : edits;
    if (slips < fewestSlips) [best, fewestSlips] = [candidate, slips];
  }
  return best;
}

function wordsOf(name: string): string {
  const spaced = name.slice(0, longestWord).replace(/[-_]|(?<=[a-z])(?=[A-Z])/g, ' ');
  return ` ${spaced.toLowerCase()} `;
}

/** Like `nearest`, but a name may also have lost or gained words: `total` for `total_budget`. */
export function nearestField(key: string, candidates: readonly string[]): string | undefined {
  if (candidates.length === 0) return undefined;
  const close = nearest(key, candidates);
  if (close !== undefined) return close;
  const words = wordsOf(key);
  return candidates.find((candidate) => {
    const other = wordsOf(candidate);
    return words.includes(other) || other.includes(words);
  });
}
