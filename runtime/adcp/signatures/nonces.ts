import { hash } from 'node:crypto';
import type { NonceStore } from '../../signing/nonces.js';
import { sql } from '../../store/sql.js';
import type { Store } from '../../store/store.js';

const RECOUNT_MS = 5000;

/** Nonces in the database, so that no replica accepts a request that another has seen. */
export function storedNonces(store: () => Store, maxPerKey: number): NonceStore {
  /** Counting rows on every request would cost more than the signature. */
  const tallies = new Map<string, { count: number; recountAt: number }>();
  return {
    async add(key, nonce, keepMs) {
      const row = [key, hash('sha256', nonce, 'base64'), Math.ceil(Date.now() + keepMs)];
      const added = await store().change(
        sql`insert into adcp_nonces (key, nonce, expires_at) values ${row} on conflict do nothing`,
      );
      const tally = tallies.get(key);
      if (tally) tally.count += added;
      return added > 0;
    },
    async isFull(key) {
      const tally = tallies.get(key) ?? { count: 0, recountAt: 0 };
      if (Date.now() >= tally.recountAt) {
        tallies.set(key, Object.assign(tally, { recountAt: Date.now() + RECOUNT_MS }));
        const [live] = await store().rows<{ count: number }>(sql`select count(*) as count
          from adcp_nonces where key = ${key} and expires_at > ${Date.now()}`);
        tally.count = live!.count;
      }
      return tally.count >= maxPerKey;
    },
  };
}
