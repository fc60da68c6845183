import { createHmac, createPrivateKey, generateKeyPairSync, type JsonWebKey } from 'node:crypto';
import { type SigningKey, signingKey } from '../signing/keys.js';
import { sql } from '../store/sql.js';
import type { Store } from '../store/store.js';

/** The first key signs. All are published, so that a key can be replaced without a gap. */
export type SigningKeys = [SigningKey, ...SigningKey[]];

const STORED_KEY = 'signing-key';
/** AdCP 3.0 demands a key that is marked for webhooks and used for nothing else. 3.1 dropped that. */
const NEEDS_WEBHOOK_KEY = '3.0';
const WEBHOOK_KEY_SUFFIX = '-webhooks';
/** What comes before the seed in an Ed25519 key's PKCS #8 form (RFC 8410). */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

/** The keys that sign this server's webhooks, and those that it has revoked. */
export class OwnKeys {
  readonly revokedIds: string[];
  readonly #store: () => Store;
  readonly #hasWebhookKeys: boolean;
  #keys: SigningKeys | undefined;
  #webhookKeys: SigningKey[] | undefined;

  constructor(
    env: Readonly<Record<string, string | undefined>>,
    store: () => Store,
    releases: readonly string[],
  ) {
    this.#store = store;
    this.#hasWebhookKeys = releases.includes(NEEDS_WEBHOOK_KEY);
    // A key and the one that is derived from it are revoked together.
    this.revokedIds = (env['ADCP_REVOKED_KEYS']?.match(/[^\s,]+/g) ?? []).flatMap((given) => {
      const id = given.endsWith(WEBHOOK_KEY_SUFFIX)
        ? given.slice(0, -WEBHOOK_KEY_SUFFIX.length)
        : given;
      return [id, id + WEBHOOK_KEY_SUFFIX];
    });
    if (!env['ADCP_SIGNING_KEYS']) return;
    const [first, ...others] = parseSigningKeys(env['ADCP_SIGNING_KEYS']).filter(
      ({ id }) => !this.revokedIds.includes(id),
    );
    if (!first) throw new Error('ADCP_REVOKED_KEYS names every key of ADCP_SIGNING_KEYS.');
    this.#keys = [first, ...others];
  }

  async published(): Promise<SigningKey[]> {
    return [...(await this.current()), ...(await this.#derived())];
  }

  async signerFor(release: string): Promise<SigningKey> {
    const [derived] = release === NEEDS_WEBHOOK_KEY ? await this.#derived() : [];
    return derived ?? (await this.current())[0];
  }

  async #derived(): Promise<SigningKey[]> {
    return (this.#webhookKeys ??= this.#hasWebhookKeys
      ? (await this.current()).map(webhookKeyOf)
      : []);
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

/** Derived, so that every replica has the same one and an operator has one secret to keep. */
function webhookKeyOf({ id, privateKey }: SigningKey): SigningKey {
  const secret = privateKey.export({ format: 'der', type: 'pkcs8' });
  const seed = createHmac('sha256', secret).update('webhook-signing').digest();
  const derived = createPrivateKey({
    key: Buffer.concat([PKCS8_PREFIX, seed]),
    format: 'der',
    type: 'pkcs8',
  });
  const key = signingKey({ ...derived.export({ format: 'jwk' }), kid: id + WEBHOOK_KEY_SUFFIX });
  return { ...key, publicJwk: { ...key.publicJwk, adcp_use: 'webhook-signing' } };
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
