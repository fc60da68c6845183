import { createRemoteJWKSet, decodeJwt, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import type { Logger } from 'pino';
import { Visitor } from '../buyers/visitor.js';
import { isRecord } from '../json.js';
import { isSecureUrl } from './hosts.js';
import { checkScopes } from './resource.js';
import type { OAuthSettings } from './settings.js';

const TIMEOUT_MS = 5000;
/** An unknown key id fetches the keys again, but no more often than this. */
const COOLDOWN_MS = 1000;
/** How long a key that the issuer has withdrawn may still be believed. */
const KEYS_MAX_AGE_MS = 300_000;
const CLOCK_TOLERANCE_SECONDS = 5;
const MAX_SUBJECT_LENGTH = 255;

/** The token was not judged, so the client is told to try again and not to sign in again. */
class IssuerUnavailable extends Error {}

const withoutSlash = (url: string) => url.replace(/\/+$/, '');

/** Checks the JWT access tokens of one authorization server. */
export class AccessTokens {
  readonly #issuer: string;
  readonly #scopes: string[];
  readonly #audiences: () => string[];
  readonly #log: Logger;
  #keys: Promise<JWTVerifyGetKey> | undefined;

  constructor({ issuer, scopes }: OAuthSettings, audiences: () => string[], log: Logger) {
    this.#issuer = withoutSlash(issuer);
    this.#scopes = scopes;
    this.#audiences = audiences;
    this.#log = log;
  }

  /** `undefined` for a token that is not good here. Throws if it lacks a scope, or cannot be judged. */
  async verify(token: string): Promise<Visitor | undefined> {
    if (!this.#namesIssuer(token)) return undefined;
    try {
      const { payload } = await jwtVerify(token, this.#keyFor, {
        audience: this.#audiences(),
        requiredClaims: ['exp'],
        clockTolerance: CLOCK_TOLERANCE_SECONDS,
      });
      const { sub, cnf, email, name } = payload;
      // A token that is bound to a key (`cnf`) must not work without proof of that key.
      if (!isPlainText(sub) || cnf !== undefined) return undefined;
      checkScopes(payload, this.#scopes);
      return new Visitor(sub, [email, name].find(isPlainText));
    } catch (error) {
      if (!(error instanceof errors.JOSEError)) throw error;
      this.#log.info({ reason: error.message }, 'An access token was refused');
      return undefined;
    }
  }

  #namesIssuer(token: string): boolean {
    try {
      return withoutSlash(decodeJwt(token).iss ?? '') === this.#issuer;
    } catch {
      return false;
    }
  }

  readonly #keyFor: JWTVerifyGetKey = async (header, token) => {
    try {
      return await (
        await (this.#keys ??= discoverKeys(this.#issuer))
      )(header, token);
    } catch (cause) {
      const { JWKSNoMatchingKey, JWKSMultipleMatchingKeys, JOSENotSupported } = errors;
      const faultsOfToken = [JWKSNoMatchingKey, JWKSMultipleMatchingKeys, JOSENotSupported];
      if (faultsOfToken.some((kind) => cause instanceof kind)) throw cause;
      this.#keys = undefined;
      throw new IssuerUnavailable(`Cannot get the keys of ${this.#issuer}.`, { cause });
    }
  };
}

function isPlainText(value: unknown): value is string {
  return typeof value === 'string' && value.length <= MAX_SUBJECT_LENGTH && /^\P{C}+$/u.test(value);
}

/** Tries the addresses that MCP's authorization spec lists, in its order. */
async function discoverKeys(issuer: string): Promise<JWTVerifyGetKey> {
  const { origin, pathname } = new URL(issuer);
  const path = withoutSlash(pathname);
  const places = new Set([
    `${origin}/.well-known/oauth-authorization-server${path}`,
    `${origin}/.well-known/openid-configuration${path}`,
    `${issuer}/.well-known/openid-configuration`,
  ]);
  for (const place of places) {
    const reply = await fetch(place, {
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const metadata: unknown = await reply.json().catch(() => undefined);
    if (!reply.ok || !isRecord(metadata)) continue;
    const keysUrl = URL.parse(String(metadata['jwks_uri']));
    if (withoutSlash(String(metadata['issuer'])) !== issuer || !keysUrl || !isSecureUrl(keysUrl)) {
      throw new Error(`${place} must name this issuer, and a jwks_uri with HTTPS.`);
    }
    return createRemoteJWKSet(keysUrl, {
      timeoutDuration: TIMEOUT_MS,
      cooldownDuration: COOLDOWN_MS,
      cacheMaxAge: KEYS_MAX_AGE_MS,
    });
  }
  throw new Error('It publishes no OAuth or OpenID metadata.');
}
