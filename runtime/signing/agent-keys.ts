import type { JsonWebKey } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../json.js';
import { readRevocations, REVOCATIONS_PATH } from './revocations.js';
import type { KnownKey } from './verify.js';

export const BRAND_PATH = '/.well-known/brand.json';
export const KEYS_PATH = '/.well-known/jwks.json';

/** Where one agent's public keys are: given here, or found through its operator's brand.json. */
export type KeySource =
  | { keys: readonly JsonWebKey[] }
  | {
      /** The `url` of its entry in brand.json, byte for byte. */
      agentUrl: string;
      /** Default: the one that it declares, or else `/.well-known/brand.json` at its origin. */
      brandJsonUrl?: string;
      /** If this publisher's adagents.json pins `signing_keys` for the agent, only those count. */
      publisherDomain?: string;
    };

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

const REFRESH_MS = 300_000;
const COOLDOWN_MS = 30_000;
const FAILURE_COOLDOWN_MS = 2000;
/** How long keys and a revocation list are trusted past their time, while they cannot be fetched. */
const GRACE_MS = 4 * REFRESH_MS;
const TIMEOUT_MS = 10_000;
const PATIENCE_MS = 2000;
const MAX_KEYS = 100;

/** One agent's keys and revocations, kept fresh. */
export class AgentKeys {
  readonly #signer: string;
  readonly #source: KeySource;
  readonly #fetch: Fetch;
  readonly #declaredBrandUrl: (() => Promise<string | undefined>) | undefined;
  /** The revoked ids of keys that it has had, so that an old copy of the list cannot bring one back. */
  readonly #revokedForGood = new Set<string>();
  #revoked = new Set<string>();
  #signsItsList = false;
  /** When a fetch last brought other keys than before. */
  changedAt = 0;
  #askedAt = 0;
  #catchingUp: Promise<void> | undefined;
  #keys: readonly JsonWebKey[];
  #refreshAt = 0;
  #staleAt = Infinity;
  #cooledAt = 0;
  #refreshing: Promise<void> | undefined;

  constructor(
    signer: string,
    source: KeySource,
    fetch: Fetch,
    declaredBrandUrl?: () => Promise<string | undefined>,
  ) {
    this.#declaredBrandUrl = declaredBrandUrl;
    this.#signer = signer;
    this.#source = source;
    this.#fetch = fetch;
    this.#keys = 'keys' in source ? source.keys : [];
  }

  /** Whether the key was there when the keys were last fetched. */
  has(keyId: string): boolean {
    return this.#keys.some(({ kid }) => kid === keyId);
  }

  /** An unknown id makes it fetch the keys again, at most once in 30 seconds. */
  async find(keyId: string): Promise<KnownKey[]> {
    if (!this.has(keyId) || Date.now() >= this.#refreshAt) {
      await this.#refreshed().catch((error: unknown) => {
        if (!this.has(keyId)) throw error;
      });
    }
    const jwk = this.#keys.find(({ kid }) => kid === keyId);
    const signer = this.#signer;
    const isRevoked = this.#revoked.has(keyId) || this.#revokedForGood.has(keyId);
    if (isRevoked) return [{ signer, jwk: jwk ?? {}, standing: 'revoked' }];
    return jwk ? [{ signer, jwk, standing: Date.now() > this.#staleAt ? 'stale' : 'good' }] : [];
  }

  /** Fetches the keys again, unless that was begun after `time`. A dead site is not waited for. */
  async refreshSince(time: number): Promise<void> {
    if (!('keys' in this.#source) && time > 0 && this.#askedAt <= time) {
      this.#cooledAt = 0;
      const patience = sleep(PATIENCE_MS, undefined, { ref: false });
      this.#catchingUp = Promise.race([this.#refreshed().catch(() => {}), patience]);
    }
    await this.#catchingUp;
  }

  async #refreshed(): Promise<void> {
    const source = this.#source;
    if ('keys' in source) return;
    if (Date.now() >= this.#cooledAt) {
      this.#askedAt = Date.now();
      this.#cooledAt = Date.now() + COOLDOWN_MS;
      this.#refreshing = this.#load(source).catch((error: unknown) => {
        this.#cooledAt = Date.now() + FAILURE_COOLDOWN_MS;
        throw error;
      });
    }
    await this.#refreshing;
  }

  async #load(source: Exclude<KeySource, { keys: unknown }>): Promise<void> {
    const { agentUrl, publisherDomain } = source;
    const brandJsonUrl =
      source.brandJsonUrl ??
      (await this.#declaredBrandUrl?.()) ??
      new URL(BRAND_PATH, agentUrl).href;
    const pinned = publisherDomain ? await this.#pinnedKeys(agentUrl, publisherDomain) : [];
    const listUrl = new URL(REVOCATIONS_PATH, brandJsonUrl);
    const [keys, listReply] = await Promise.all([
      pinned.length > 0 ? pinned : this.#loadKeys(agentUrl, brandJsonUrl),
      this.#get(listUrl.href),
    ]);
    // Publishing a list is optional, but a refusal to show one does not mean that it is empty.
    if (!listReply.ok && !isAbsent(listReply))
      throw new Error(`The revocation list gave ${listReply.status}.`);
    const list = readRevocations(await listReply.text(), listUrl, keys);
    // An operator's one list may be signed by another of its agents, and any list only takes keys
    // away. But nothing less may replace a list that this agent has signed.
    if (this.#signsItsList && !list?.isAuthentic)
      throw new Error('The revocation list is no longer signed.');
    this.#signsItsList = list?.isAuthentic ?? false;
    this.#revoked = new Set(list?.keyIds);
    for (const { kid } of [...this.#keys, ...keys].slice(0, MAX_KEYS)) {
      if (typeof kid === 'string' && this.#revoked.has(kid)) this.#revokedForGood.add(kid);
    }
    if (!isDeepStrictEqual(keys, this.#keys)) this.changedAt = Date.now();
    this.#keys = keys;
    this.#refreshAt = Math.min(Date.now() + REFRESH_MS, list?.nextUpdate || Infinity);
    this.#staleAt = this.#refreshAt + GRACE_MS;
  }

  async #pinnedKeys(agentUrl: string, domain: string): Promise<JsonWebKey[]> {
    const url = `https://${domain}/.well-known/adagents.json`;
    const response = await this.#get(url);
    if (isAbsent(response)) return [];
    let file = await readJson(url, response);
    const { authoritative_location: moved } = file;
    if (typeof moved === 'string') file = await this.#getJson(moved);
    return [file['authorized_agents']]
      .flat()
      .flatMap((agent) =>
        isRecord(agent) && agent['url'] === agentUrl ? agent['signing_keys'] : [],
      )
      .filter(isRecord);
  }

  async #loadKeys(agentUrl: string, brandJsonUrl: string): Promise<JsonWebKey[]> {
    let brand = await this.#getJson(brandJsonUrl);
    const { authoritative_location: location, house } = brand;
    const moved = typeof house === 'string' ? `https://${house}${BRAND_PATH}` : location;
    if (typeof moved === 'string') brand = await this.#getJson(moved);
    const entries = [brand, brand['house'], brand['brands']]
      .flat()
      .flatMap((owner) => (isRecord(owner) ? owner['agents'] : []))
      .filter(isRecord)
      .filter(({ url }) => url === agentUrl);
    if (entries.length !== 1) {
      throw new Error(`${brandJsonUrl} has ${entries.length} agents with the url ${agentUrl}.`);
    }
    const { jwks_uri: named } = entries[0]!;
    const keysUrl = typeof named === 'string' ? named : new URL(KEYS_PATH, agentUrl).href;
    const { keys } = await this.#getJson(keysUrl);
    if (!Array.isArray(keys)) throw new Error(`${keysUrl} has no list of keys.`);
    return keys.filter(isRecord);
  }

  async #getJson(url: string): Promise<Record<string, unknown>> {
    return readJson(url, await this.#get(url));
  }

  #get(url: string): Promise<Response> {
    const fetch = this.#fetch;
    return fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) });
  }
}

function isAbsent({ status }: Response): boolean {
  return status === 404 || status === 410;
}

async function readJson(url: string, response: Response): Promise<Record<string, unknown>> {
  const document: unknown = response.ok ? await response.json() : undefined;
  if (!isRecord(document)) throw new Error(`${url} gave ${response.status} and no JSON object.`);
  return document;
}
