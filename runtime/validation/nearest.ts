const longestWord = 200;

function fold(word: string): string {
  return word
    .slice(0, longestWord)
    .toLowerCase()
    .replace(/[-_\s]/g, '');
}

/** How many letters are added, lost, changed or swapped from these places on, up to `most`. */
function slipsBetween(left: string, right: string, most: number, l = 0, r = 0): number {
  if (Math.abs(left.length - l - (right.length - r)) >= most) return most;
  for (; left[l] === right[r]; l++, r++) if (l >= left.length) return 0;
  if (most < 2) return most;
  const both = left[l] === right[r + 1] && left[l + 1] === right[r] ? 2 : 1;
  return (
    1 +
    Math.min(
      slipsBetween(left, right, most - 1, l + both, r + both),
      slipsBetween(left, right, most - 1, l + 1, r),
      slipsBetween(left, right, most - 1, l, r + 1),
    )
  );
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
