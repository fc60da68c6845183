import type { JsonWebKey } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { recordsOf } from '../json.js';
import {
  BRAND_PATH,
  fetchBrand,
  fetchKeys,
  isAbsent,
  keysUrlOf,
  readDocument,
  type Document,
  type Get,
} from './published.js';
import { fetchRevocations, NotAList } from './revocations.js';
import type { KnownKey } from './verify.js';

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

const REFRESH_MS = 300_000;
const COOLDOWN_MS = 30_000;
const FAILURE_COOLDOWN_MS = 2000;
/** How long keys and a revocation list are trusted past their time, while they cannot be fetched. */
const GRACE_MS = 4 * REFRESH_MS;
const PATIENCE_MS = 2000;
const MAX_KEYS = 100;
const MAX_KEY_SETS = 8;

/** One agent's keys and revocations, kept fresh. */
export class AgentKeys {
  readonly #signer: string;
  readonly #source: KeySource;
  readonly #get: Get;
  readonly #declaredBrandUrl: (() => Promise<string | undefined>) | undefined;
  /** The revoked ids of keys that it has had, so that an old copy of the list cannot bring one back. */
  readonly #revokedForGood = new Set<string>();
  #revoked = new Set<string>();
  #hasList = false;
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
    get: Get,
    declaredBrandUrl?: () => Promise<string | undefined>,
  ) {
    this.#declaredBrandUrl = declaredBrandUrl;
    this.#signer = signer;
    this.#source = source;
    this.#get = get;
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
    const get = this.#get;
    const pinned = publisherDomain ? await pinnedKeys(get, agentUrl, publisherDomain) : [];
    const keys = pinned.length > 0 ? pinned : await listedKeys(get, agentUrl, brandJsonUrl);
    const signers = operatorKeys(get, keys, brandJsonUrl);
    const list = await fetchRevocations(get, brandJsonUrl, signers).catch((error: unknown) => {
      if (error instanceof NotAList) return undefined;
      throw error;
    });
    // A signer need not publish a list, but one that goes missing has not become empty.
    if (this.#hasList && !list) throw new Error('The revocation list is gone.');
    this.#hasList = list !== undefined;
    this.#revoked = new Set(list?.keyIds);
    for (const { kid } of [...this.#keys, ...keys].slice(0, MAX_KEYS)) {
      if (typeof kid === 'string' && this.#revoked.has(kid)) this.#revokedForGood.add(kid);
    }
    if (!isDeepStrictEqual(keys, this.#keys)) this.changedAt = Date.now();
    this.#keys = keys;
    this.#refreshAt = Math.min(Date.now() + REFRESH_MS, list?.nextUpdate ?? Infinity);
    this.#staleAt = this.#refreshAt + GRACE_MS;
  }
}

async function pinnedKeys(get: Get, agentUrl: string, domain: string): Promise<Document[]> {
  const url = `https://${domain}/.well-known/adagents.json`;
  const response = await get(url);
  if (isAbsent(response)) return [];
  let file = await readDocument(url, response);
  const { authoritative_location: moved } = file;
  if (typeof moved === 'string') file = await readDocument(moved, await get(moved));
  return recordsOf(file['authorized_agents'])
    .filter((agent) => agent['url'] === agentUrl)
    .flatMap((agent) => recordsOf(agent['signing_keys']));
}

async function listedKeys(get: Get, agentUrl: string, brandJsonUrl: string): Promise<Document[]> {
  const { agents } = await fetchBrand(get, brandJsonUrl);
  const entries = agents.filter(({ url }) => url === agentUrl);
  if (entries.length === 1) return fetchKeys(get, keysUrlOf(entries[0]!));
  throw new Error(`${brandJsonUrl} has ${entries.length} agents with the url ${agentUrl}.`);
}

/** An operator has one list for all its agents, so another of them may have signed it. */
async function* operatorKeys(get: Get, own: Document[], brandJsonUrl: string) {
  yield own;
  const { agents } = await fetchBrand(get, brandJsonUrl);
  const urls = [...new Set(agents.map(keysUrlOf))].slice(0, MAX_KEY_SETS);
  yield* urls.map((url) => fetchKeys(get, url).catch(() => []));
}
