import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const DEFAULT_URL = 'file:data/adcp.db';
export const IN_MEMORY = /^file:(:memory:(\?|$)|.*[?&]mode=memory(&|$))/;

/** The path that a `DATABASE_URL` names, if it is that of a SQLite file which is kept. */
export function sqliteFileOf(url = DEFAULT_URL): string | undefined {
  if (!url.startsWith('file:') || IN_MEMORY.test(url)) return undefined;
  return url.startsWith('file://') ? fileURLToPath(url) : resolve(url.slice('file:'.length));
}
