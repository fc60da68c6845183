import { isRecord } from '../json.js';
import { restoreNumbers } from '../long-numbers.js';
import type { Backend, Reply, Sender } from './exchange.js';

export type RequestId = string | number;

export interface RpcMessage {
  jsonrpc: '2.0';
  id?: unknown;
  method: string;
  params?: unknown;
}

export const rpcCodes = {
  parseError: -32700,
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  serverError: -32000,
} as const;

export function isRpcMessage(value: unknown): value is RpcMessage {
  return isRecord(value) && value['jsonrpc'] === '2.0' && typeof value['method'] === 'string';
}

/** A client's answer to a request of the server's. */
export function isRpcResponse(value: unknown): boolean {
  if (!isRecord(value) || value['jsonrpc'] !== '2.0' || 'method' in value) return false;
  return 'result' in value ? isRequestId(value['id']) : isRecord(value['error']);
}

/** A number that JSON.parse may have rounded cannot be echoed, so it is no use as an id. */
export function isRequestId(id: unknown): id is RequestId {
  return typeof id === 'string' || Number.isSafeInteger(id);
}

export function isNotification({ id, method }: RpcMessage): boolean {
  return id === undefined || (id === null && method.startsWith('notifications/'));
}

/** A reply's text up to its result. */
export function resultHead(id: RequestId): string {
  return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":`;
}

export function rpcResult(id: RequestId, resultJson: string): Reply {
  return { status: 200, body: `${resultHead(id)}${resultJson}}` };
}

export function rpcError(
  status: number,
  id: unknown,
  error: { code: number; message: string; data?: unknown },
): Reply {
  const body = JSON.stringify({ jsonrpc: '2.0', id: isRequestId(id) ? id : null, error });
  return { status, body };
}

/** Turns a request away before its JSON-RPC message is understood. */
export function refusal(status: number, message: string, code: number = rpcCodes.serverError) {
  return rpcError(status, null, { code, message });
}

export function invalidRequest(): Reply {
  return refusal(
    400,
    'A request needs "jsonrpc": "2.0", a method, and an id that is a string or a safe integer.',
    rpcCodes.invalidRequest,
  );
}

/** Starts the notification's handler and acknowledges at once: the sender expects no outcome. */
export function acceptNotification(
  { onNotification, log }: Backend,
  { method, params }: RpcMessage,
  { caller }: Sender,
): Reply {
  if (onNotification) {
    // Nothing of a notification is sent back, so its numbers are read in the usual way.
    if (params) params = JSON.parse(restoreNumbers(JSON.stringify(params)));
    Promise.resolve({ method, params, caller })
      .then(onNotification)
      .catch((err: unknown) => log.error({ err }, 'The notification handler failed'));
  }
  return { status: 202 };
}
