import { isRecord } from '../json.js';
import type { Backend, Body, Reply, RpcSettings, Sender } from './exchange.js';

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
  internalError: -32603,
  serverError: -32000,
} as const;

export function isRpcMessage(value: unknown): value is RpcMessage {
  return isRecord(value) && value['jsonrpc'] === '2.0' && typeof value['method'] === 'string';
}

/** A number that JSON.parse may have rounded cannot be echoed, so it is no use as an id. */
export function isRequestId(id: unknown): id is RequestId {
  return typeof id === 'string' || Number.isSafeInteger(id);
}

export function isNotification({ id, method }: RpcMessage): boolean {
  return id === undefined || (id === null && method.startsWith('notifications/'));
}

export function rpcResult(id: RequestId, resultJson: string): Reply {
  return {
    status: 200,
    body: `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${resultJson}}`,
  };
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
    Promise.resolve({ method, params, caller })
      .then(onNotification)
      .catch((err: unknown) => log.error({ err }, 'The notification handler failed'));
  }
  return { status: 202 };
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function parseBody(
  body: Body,
  { maxBodyBytes, maxDepth }: RpcSettings,
): { message: unknown } | Reply {
  if (body === 'too-large') return refusal(413, `The request is over ${maxBodyBytes} bytes.`);
  let message: unknown;
  try {
    message = body instanceof Uint8Array ? JSON.parse(utf8.decode(body)) : body.parsed;
  } catch {
    return refusal(400, 'The request is not valid JSON in UTF-8.', rpcCodes.parseError);
  }
  if (!isDeeperThan(message, maxDepth)) return { message };
  return rpcError(400, isRecord(message) ? message['id'] : null, {
    code: rpcCodes.invalidRequest,
    message: `The request is nested more than ${maxDepth} levels deep.`,
  });
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (depth === 0) return true;
  for (const child of Array.isArray(value) ? value : Object.values(value)) {
    if (isDeeperThan(child, depth - 1)) return true;
  }
  return false;
}
