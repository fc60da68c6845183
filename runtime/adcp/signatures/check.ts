import type { Logger } from 'pino';
import type { SignatureCheck, SignedRequest } from '../../dispatch/signatures.js';
import type { Caller } from '../../dispatch/types.js';
import { AgentKeys } from '../../signing/agent-keys.js';
import { headerValues } from '../../signing/components.js';
import type { NonceStore } from '../../signing/nonces.js';
import { type HttpMessage, SignatureError } from '../../signing/profile.js';
import type { Get } from '../../signing/published.js';
import { type KnownKey, type SignedHead, verifyHead } from '../../signing/verify.js';
import { choosesWebhookSecret, operationsOf } from './operations.js';
import type { SigningPolicy } from './policy.js';

export interface SignatureParts {
  policy: SigningPolicy;
  nonces: NonceStore;
  fetch: Get;
  log: Logger;
  now?: () => number;
}

/** Applies the policy to each request: who signed it, and whether it had to be signed. */
export class RequestSignatures implements SignatureCheck {
  readonly #parts: SignatureParts;
  readonly #buyers: Map<string, AgentKeys>;

  constructor(parts: SignatureParts) {
    this.#parts = parts;
    const buyers = Object.entries(parts.policy.buyers);
    this.#buyers = new Map(buyers.map(([id, keys]) => [id, new AgentKeys(id, keys, parts.fetch)]));
  }

  async begin(head: HttpMessage, caller: Caller | undefined): Promise<SignedRequest> {
    const headers = headerValues(head);
    if (!headers.has('signature') && !headers.has('signature-input')) {
      return { caller, finish: async (_body, message) => this.#checkUnsigned(message, caller) };
    }
    if (!caller) {
      const signed = await this.#identify(head);
      return { caller: { id: signed.signer }, finish: (body) => signed.verifyBody(body()) };
    }
    // Only this caller's keys count, so that one request has one identity.
    const verifying = this.#verify(head, (keyId) => this.#keysOf(caller.id, keyId));
    const signed = await verifying.catch((error: unknown) => {
      // Whether a failure counts depends on the tool, which only the body names.
      if (this.#parts.policy.warnFor.length === 0) throw error;
      return { verifyBody: () => Promise.reject(error as Error) };
    });
    const finish: SignedRequest['finish'] = (body, message) =>
      signed.verifyBody(body()).catch((error: unknown) => this.#excuse(error, message, caller));
    return { caller, finish };
  }

  agentUrlOf(callerId: string): string | undefined {
    const source = this.#parts.policy.buyers[callerId];
    return source && 'agentUrl' in source ? source.agentUrl : undefined;
  }

  #checkUnsigned(message: unknown, caller: Caller | undefined): void {
    const { profile, requiredFor, allowsBearer } = this.#parts.policy;
    const isRequired =
      !(caller && allowsBearer) && operationsOf(message).some((name) => requiredFor.includes(name));
    if (isRequired || choosesWebhookSecret(message)) {
      throw new SignatureError(profile, 'signature_required');
    }
  }

  #excuse(error: unknown, message: unknown, caller: Caller): void {
    const { policy, log } = this.#parts;
    const isOnlyWarned =
      !Array.isArray(message) &&
      operationsOf(message).some((name) => policy.warnFor.includes(name));
    if (!(error instanceof SignatureError) || error.code.endsWith('_malformed') || !isOnlyWarned) {
      throw error;
    }
    this.#checkUnsigned(message, caller);
    log.warn({ caller: caller.id, code: error.code }, 'A signature failed, and was let pass');
  }

  /** Asks first the buyers known to have the key, so that a dead site delays no other buyer. */
  async #identify(head: HttpMessage): Promise<SignedHead> {
    const buyers = [...this.#buyers];
    const searchAll = (keyId: string) =>
      buyers.map(([id]) => this.#keysOf(id, keyId).catch(() => []));
    const likelyKeys = async (keyId: string) => {
      const holders = buyers.filter(([, keys]) => keys.has(keyId));
      if (holders.length === 0) return firstFound(searchAll(keyId));
      return (await Promise.all(holders.map(([id]) => this.#keysOf(id, keyId)))).flat();
    };
    return this.#verify(head, (keyId) => this.#withRivals(keyId, likelyKeys(keyId))).catch(() => {
      // Another buyer may have chosen the same id for its key.
      return this.#verify(head, (keyId) =>
        this.#withRivals(
          keyId,
          Promise.all(searchAll(keyId)).then((all) => all.flat()),
        ),
      );
    });
  }

  /**
   * Anyone can publish a copy of another's public key, and so have its requests taken for their
   * own. So when a buyer's keys have changed, the others' are fetched again before one is believed.
   */
  async #withRivals(keyId: string, search: Promise<KnownKey[]>): Promise<KnownKey[]> {
    const found = await search;
    const signers = new Set(found.map(({ signer }) => signer));
    const since = Math.max(0, ...[...signers].map((id) => this.#buyers.get(id)!.changedAt));
    const others = [...this.#buyers].filter(([id]) => !signers.has(id));
    await Promise.all(others.map(([, keys]) => keys.refreshSince(since)));
    const rivals = others.filter(([, keys]) => keys.has(keyId));
    return [found, ...(await Promise.all(rivals.map(([id]) => this.#keysOf(id, keyId))))].flat();
  }

  #verify(head: HttpMessage, findKeys: (id: string) => Promise<KnownKey[]>): Promise<SignedHead> {
    const { policy, nonces, now } = this.#parts;
    return verifyHead(head, { profile: policy.profile, nonces, now, findKeys });
  }

  async #keysOf(buyer: string, keyId: string): Promise<KnownKey[]> {
    const { policy, log } = this.#parts;
    const keys = this.#buyers.get(buyer);
    if (!keys) return [];
    if (policy.buyers[buyer]!.revokedKeys?.includes(keyId)) {
      return [{ signer: buyer, jwk: {}, standing: 'revoked' }];
    }
    return keys.find(keyId).catch((error: Error) => {
      log.warn({ buyer, reason: error.message }, "Cannot fetch a buyer's signing keys");
      throw error;
    });
  }
}

function firstFound(searches: Promise<KnownKey[]>[]): Promise<KnownKey[]> {
  const hits = searches.map(async (search) =>
    (await search).length > 0 ? search : Promise.reject(),
  );
  return Promise.any(hits).catch(() => []);
}
