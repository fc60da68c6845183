/** The nonces that have been seen. Receivers that share an address must share one store. */
export interface NonceStore {
  /** Remembers the nonce for `keepMs`, and says whether it was new for this key. */
  add(key: string, nonce: string, keepMs: number): Promise<boolean>;
  /** A key with too many live nonces is refused, since forgetting one would allow a replay. */
  isFull(key: string): Promise<boolean>;
}

export function nonceMemory(maxPerKey = 100_000): NonceStore {
  const expiriesByKey = new Map<string, Map<string, number>>();
  function live(key: string): Map<string, number> {
    const expiries = expiriesByKey.get(key) ?? new Map<string, number>();
    expiriesByKey.set(key, expiries);
    for (const [nonce, expiresAt] of expiries) {
      if (expiresAt > Date.now()) break;
      expiries.delete(nonce);
    }
    return expiries;
  }
  return {
    async add(key, nonce, keepMs) {
      const expiries = live(key);
      if (expiries.has(nonce)) return false;
      expiries.set(nonce, Date.now() + keepMs);
      return true;
    },
    isFull: async (key) => live(key).size >= maxPerKey,
  };
}
