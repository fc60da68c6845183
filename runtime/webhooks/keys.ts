import { generateKeyPairSync, type JsonWebKey } from 'node:crypto';
import { type SigningKey, signingKey } from '../signing/keys.js';
import { sql } from '../store/sql.js';
import type { Store } from '../store/store.js';

/** The first key signs. All are published, so that a key can be replaced without a gap. */
export type SigningKeys = [SigningKey, ...SigningKey[]];

const STORED_KEY = 'signing-key';

/** The keys that sign this server's webhooks, and those that it has revoked. */
export class OwnKeys {
  readonly revokedIds: string[];
  readonly #store: () => Store;
  #keys: SigningKeys | undefined;

  constructor(env: Readonly<Record<string, string | undefined>>, store: () => Store) {
    this.#store = store;
    this.revokedIds = env['ADCP_REVOKED_KEYS']?.match(/[^\s,]+/g) ?? [];
    if (!env['ADCP_SIGNING_KEYS']) return;
    const [first, ...others] = parseSigningKeys(env['ADCP_SIGNING_KEYS']).filter(
      ({ id }) => !this.revokedIds.includes(id),
    );
    if (!first) throw new Error('ADCP_REVOKED_KEYS names every key of ADCP_SIGNING_KEYS.');
    this.#keys = [first, ...others];
  }

  /** With none configured, all replicas share a stored key. A revoked one gets a successor. */
  async current(): Promise<SigningKeys> {
    for (let name = STORED_KEY; !this.#keys;) {
      const key = await this.#storedKey(name);
      if (this.revokedIds.includes(key.id)) name = `${STORED_KEY}/after/${key.id}`;
      else this.#keys = [key];
    }
    return this.#keys;
  }

  /** The first replica to need it makes it. */
  async #storedKey(name: string): Promise<SigningKey> {
    const fresh = generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' });
    const [row] = await this.#store().rows<{ value: string }>(sql`insert into adcp_values
      (name, value) values ${[name, JSON.stringify(fresh)]}
      on conflict (name) do update set expires_at = null returning value`);
    return parseSigningKeys(row!.value)[0];
  }
}

/** Reads `ADCP_SIGNING_KEYS`: a private Ed25519 JWK, or a JSON list of them. */
export function parseSigningKeys(text: string): SigningKeys {
  try {
    const keys = [JSON.parse(text) as JsonWebKey | JsonWebKey[]].flat().map(signingKey);
    if (keys[0] && keys.every((key) => key.algorithm === 'ed25519')) return keys as SigningKeys;
  } catch {
    // The parser's own message would quote the secret.
  }
  throw new Error('ADCP_SIGNING_KEYS must be a private Ed25519 JWK, or a JSON list of them.');
}
