import { hash, randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { configuredKeys } from '../buyers/configured.js';
import { type Directory, mayBeStoredKey, storedDigest } from '../buyers/directory.js';
import type { Caller, DispatchEnvironment } from '../dispatch/types.js';
import type { AccessTokens } from './oauth.js';
import type { Authenticate, Credentials } from './options.js';

/** Who calls over stdio, and over loopback when no authentication is set up. */
export const localCaller: Caller = Object.freeze({ id: 'local' });

export const howToAuthenticate =
  'Set ADCP_API_KEYS=buyer:key or ADCP_OAUTH_ISSUER, or pass `authenticate` to createServer. ' +
  "An AdCP agent also takes the keys that its operator's command `buyer add` makes.";

const salt = randomUUID();

/**
 * Keys are only ever compared by this digest. Nobody outside can compute it, so the time that a
 * comparison takes says nothing about how close a guess was.
 */
export function keyDigest(key: string): string {
  return hash('sha256', salt + key, 'base64');
}

export function bearerToken(headers: IncomingHttpHeaders): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
}

export interface Ways {
  /** Used in place of `ADCP_API_KEYS`. */
  own: Authenticate | undefined;
  oauth: { issuer: string; tokens: AccessTokens } | undefined;
  takesSignatures: boolean;
}

/** Every way in which a caller can be named, but for signatures, which the gate checks after it. */
export class Authentication {
  /** The buyers' records. Only an AdCP agent has them, and only once it has started. */
  directory: Directory | undefined;
  readonly #ways: Ways;
  readonly #callers: Map<string, Caller>;
  /** Named by a stored key or a linked subject, so by nothing that a revocation has ended. */
  readonly #fromRecords = new WeakSet<Caller>();

  constructor(ways: Ways, env: DispatchEnvironment['env']) {
    const keys = ways.own ? [] : configuredKeys(env);
    this.#ways = ways;
    this.#callers = new Map(keys.map(([id, key]) => [keyDigest(key), Object.freeze({ id })]));
  }

  /** This can turn true while the server runs, with the first `buyer add`. */
  get takesTokens(): boolean {
    const { own, oauth } = this.#ways;
    return Boolean(own || oauth || this.#callers.size || this.directory?.roster.hasEverHadKeys);
  }

  get isOn(): boolean {
    return this.#ways.takesSignatures || this.takesTokens;
  }

  /** For the lines that the start prints. */
  get description(): string {
    const { own, oauth, takesSignatures } = this.#ways;
    const count = new Set([...this.#callers.values()].map(({ id }) => id)).size;
    const ways = [
      own && "the server's own `authenticate`",
      count > 0 && `ADCP_API_KEYS, for ${count} ${count === 1 ? 'caller' : 'callers'}`,
      this.directory?.roster.hasEverHadKeys && "buyers' keys in the database",
      oauth && `OAuth tokens of ${oauth.issuer}`,
      takesSignatures && 'signed requests',
    ];
    return ways.filter(Boolean).join('; ') || 'none, so only local calls run';
  }

  isRevoked(caller: Caller): boolean {
    return !this.#fromRecords.has(caller) && !!this.directory?.roster.distrusted.has(caller.id);
  }

  check(credentials: Credentials): ReturnType<Authenticate> {
    const { token } = credentials;
    if (token === undefined) return this.#ways.own?.(credentials);
    return this.#byKey(token) ?? this.#checkSlowly(token, credentials);
  }

  #byKey(token: string): Caller | undefined {
    const roster = this.directory?.roster;
    const id = mayBeStoredKey(token) ? roster?.byKeyDigest.get(storedDigest(token)) : undefined;
    if (id !== undefined) return this.#recorded(id);
    const caller = this.#callers.get(keyDigest(token));
    return caller && !roster?.onceRevoked.has(caller.id) ? caller : undefined;
  }

  #recorded(id: string): Caller {
    const caller = { id };
    this.#fromRecords.add(caller);
    return caller;
  }

  /** A key that was just made, or a subject that was just linked, works at once. */
  async #checkSlowly(token: string, credentials: Credentials): Promise<Caller | undefined> {
    const { directory } = this;
    const { own, oauth } = this.#ways;
    const visitor = await oauth?.tokens.verify(token);
    if (visitor) {
      if (!directory?.roster.bySubject.has(visitor.subject)) await directory?.refresh();
      const id = directory?.roster.bySubject.get(visitor.subject);
      return id === undefined ? visitor : this.#recorded(id);
    }
    if (mayBeStoredKey(token)) await directory?.refresh();
    return this.#byKey(token) ?? own?.(credentials);
  }
}
