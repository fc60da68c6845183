import { memoised } from '../memoised.js';
import type { Fields, FieldTable } from './table.js';

/** Every field name that the table declares, at any depth. */
export const declaredNames = memoised((table: FieldTable): ReadonlySet<string> => {
  const names = new Set<string>();
  const parts = new Set<Fields | undefined>([table]);
  for (const part of parts) {
    if (part === undefined || part === 'open') continue;
    let inner: (Fields | undefined)[];
    if (typeof part === 'function') inner = [part()];
    else if (Array.isArray(part)) inner = part;
    else if ('items' in part) inner = [part.items, ...(part.prefix ?? [])];
    else {
      const { plain = [], nested = {}, patterns = [], others } = part;
      for (const name of [...plainKeys(plain), ...Object.keys(nested)]) names.add(name);
      inner = [...Object.values(nested), ...patterns.map(({ holds }) => holds), others];
    }
    for (const each of inner) parts.add(each);
  }
  return names;
});

export function plainKeys(plain: string | string[]): string[] {
  return typeof plain === 'string' ? plain.trim().split(/\s+/) : plain;
}
