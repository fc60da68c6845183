import { hash, randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { Caller, DispatchEnvironment } from '../dispatch/types.js';
import type { Authenticate } from './options.js';
import { listVariable } from './settings.js';

/** Who calls over stdio, and over loopback when no authentication is set up. */
export const localCaller: Caller = Object.freeze({ id: 'local' });

export const howToAuthenticate =
  'Set ADCP_API_KEYS=buyer:key, or pass `authenticate` to createServer.';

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

/** The built-in check, if `ADCP_API_KEYS` is set. A buyer may have several keys, to rotate them. */
function apiKeyCheck(env: DispatchEnvironment['env']): Authentication | undefined {
  const callers = new Map<string, Caller>();
  for (const [index, entry] of listVariable(env, 'ADCP_API_KEYS').entries()) {
    const [, id, key] = /^([^\s:]+):([!-~]+)$/.exec(entry) ?? [];
    const place = `Entry ${index + 1} of ADCP_API_KEYS`;
    if (id === undefined || key === undefined) {
      throw new Error(`${place} must be buyer:key, with no spaces and an ASCII key.`);
    }
    const digest = keyDigest(key);
    if (callers.has(digest)) throw new Error(`${place} repeats the key of an earlier entry.`);
    callers.set(digest, Object.freeze({ id }));
  }
  if (callers.size === 0) return undefined;
  const count = new Set([...callers.values()].map(({ id }) => id)).size;
  return {
    check: ({ token }) => (token === undefined ? undefined : callers.get(keyDigest(token))),
    description: `ADCP_API_KEYS, for ${count} ${count === 1 ? 'caller' : 'callers'}`,
  };
}

export interface Authentication {
  check: Authenticate;
  /** For the lines that the start prints. */
  description: string;
}

export function readAuthentication(
  own: Authenticate | undefined,
  env: DispatchEnvironment['env'],
): Authentication | undefined {
  return own ? { check: own, description: "the server's own `authenticate`" } : apiKeyCheck(env);
}
