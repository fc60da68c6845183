/** Whether a buyer in this release has none of 3.2's fields. */
export function isBridged(release: string): boolean {
  return release === '3.0' || release === '3.1';
}

/** Until the final 3.2, new targeting replaces all of the old. From then on, only what it names. */
export function patchesTargeting(release: string): boolean {
  return !isBridged(release) && !release.startsWith('3.2-');
}
