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

/** Turns a request away before it reaches a tool. */
export function refuse({ dispatcher }: Backend, code: keyof typeof refusals, id?: unknown): Reply {
  const { status, recovery, message, headers } = refusals[code];
  const own = dispatcher.profile.rpcErrorFor?.({ code, message, recovery });
  return { ...rpcError(status, id, { code: rpcCodes.serverError, message, ...own }), headers };
}

/** Without credentials an unknown tool looks like a protected one, so that names cannot be probed. */
export function needsCredentials({ dispatcher }: Backend, tool: unknown, sender: Sender): boolean {
  return !sender.caller && (typeof tool !== 'string' || dispatcher.access(tool) !== 'anonymous');
}
