import { memoize } from './collections.js';
import type { Pattern } from './types.js';

export const regExpOf = memoize(({ source, flags }: Pattern) => new RegExp(source, flags));

/** Unicode mode refuses an escape such as `\_`. This writes those characters by their codes. */
export function withoutNeedlessEscapes(source: string): string {
  return source.replaceAll(/\\(.)/gs, (escape, character: string) => {
    if (/[a-zA-Z\d^$\\.*+?()[\]{}|/]/.test(character)) return escape;
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}
