import type { Refusal } from '../dispatch/profile.js';
import type { Backend, Reply, Sender } from './exchange.js';
import { rpcCodes, rpcError } from './json-rpc.js';

const refusals = {
  AUTH_MISSING: {
    status: 401,
    recovery: 'correctable',
    message: 'Send credentials in the Authorization header.',
    headers: { 'www-authenticate': 'Bearer realm="agent"' },
  },
  AUTH_INVALID: {
    status: 401,
    recovery: 'terminal',
    message: 'The credentials were not accepted.',
    headers: { 'www-authenticate': 'Bearer realm="agent", error="invalid_token"' },
  },
  SERVICE_UNAVAILABLE: {
    status: 503,
    recovery: 'transient',
    message: 'The server cannot take this request now. Try again.',
    headers: { 'retry-after': '1' },
  },
} as const;

function refusalReply({ dispatcher }: Backend, status: number, id: unknown, refusal: Refusal) {
  const own = dispatcher.profile.rpcErrorFor?.(refusal);
  return rpcError(status, id, { code: rpcCodes.serverError, message: refusal.message, ...own });
}

/** Turns a request away before it reaches a tool. */
export function refuse(
  backend: Backend,
  code: keyof typeof refusals,
  id?: unknown,
  message: string = refusals[code].message,
): Reply {
  const { status, recovery, headers } = refusals[code];
  return { ...refusalReply(backend, status, id, { code, message, recovery }), headers };
}

/** Turns away a client that has had its share for now. */
export function rateLimited(backend: Backend, waitMs = 0, id?: unknown): Reply {
  const retryAfter = Math.max(1, Math.ceil(waitMs / 1000));
  const message = `Too many requests, or too much at once. Try again in ${retryAfter} s.`;
  const refusal: Refusal = { code: 'RATE_LIMITED', message, recovery: 'transient', retryAfter };
  return {
    ...refusalReply(backend, 429, id, refusal),
    headers: { 'retry-after': `${retryAfter}` },
  };
}

/** Without credentials an unknown tool looks like a protected one, so that names cannot be probed. */
export function needsCredentials({ dispatcher }: Backend, tool: unknown, sender: Sender): boolean {
  return !sender.caller && (typeof tool !== 'string' || dispatcher.access(tool) !== 'anonymous');
}
