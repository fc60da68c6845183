import type { Backend, Reply, Sender } from './exchange.js';
import { rpcCodes, rpcError } from './json-rpc.js';

/** Refusals that come before dispatch. AdCP reserves the JSON-RPC codes and repeats them as data. */
const refusals = {
  AUTH_MISSING: {
    status: 401,
    rpcCode: -32028,
    recovery: 'correctable',
    message: 'Send credentials in the Authorization header.',
    headers: { 'www-authenticate': 'Bearer realm="agent"' },
  },
  AUTH_INVALID: {
    status: 401,
    rpcCode: -32028,
    recovery: 'terminal',
    message: 'The credentials were not accepted.',
    headers: { 'www-authenticate': 'Bearer realm="agent", error="invalid_token"' },
  },
  SERVICE_UNAVAILABLE: {
    status: 503,
    rpcCode: -32027,
    recovery: 'transient',
    message: 'The server cannot take this request now. Try again.',
    headers: { 'retry-after': '1' },
  },
};

export function refuse({ dispatcher }: Backend, code: keyof typeof refusals, id?: unknown): Reply {
  const { status, rpcCode, recovery, message, headers } = refusals[code];
  const error = dispatcher.isAdcp
    ? { code: rpcCode, message, data: { adcp_error: { code, message, recovery } } }
    : { code: rpcCodes.serverError, message };
  return { ...rpcError(status, id, error), headers };
}

/** Without credentials an unknown tool looks like a protected one, so that names cannot be probed. */
export function needsCredentials({ dispatcher }: Backend, tool: unknown, sender: Sender): boolean {
  return !sender.caller && (typeof tool !== 'string' || dispatcher.access(tool) !== 'anonymous');
}
