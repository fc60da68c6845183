const longestWord = 200;

function fold(word: string): string {
  return word
    .slice(0, longestWord)
    .toLowerCase()
    .replace(/[-_\s]/g, '');
}

/** How many letters are added, lost, changed or swapped. It stops counting at `most`. */
function slipsBetween(left: string, right: string, most: number): number {
  if (left === right) return 0;
  if (most < 2 || Math.abs(left.length - right.length) >= most) return most;
  let at = 0;
  while (left[at] === right[at]) at++;
  const after = (inLeft: number, inRight: number) =>
    slipsBetween(left.slice(at + inLeft), right.slice(at + inRight), most - 1);
  const both = left[at] === right[at + 1] && left[at + 1] === right[at] ? 2 : 1;
  return 1 + Math.min(after(both, both), after(1, 0), after(0, 1));
}

/** The candidate that `word` was probably meant to be, if any is close enough. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const folded = fold(word);
  let best: string | undefined;
  let fewestSlips = Math.min(3, Math.ceil(folded.length / 4)) + 1;
  for (const candidate of candidates) {
    const slips = slipsBetween(folded, fold(candidate), fewestSlips);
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
