import { setImmediate as nextTurn } from 'node:timers/promises';
import type { IncomingHttpHeaders } from 'node:http';
import { isRecord } from '../json.js';
import {
  type Backend,
  type Endpoint,
  partsOf,
  type Reply,
  roughSize,
  type Sender,
} from '../rpc/exchange.js';
import {
  acceptNotification,
  invalidRequest,
  isNotification,
  isRequestId,
  isRpcMessage,
  isRpcResponse,
  refusal,
  rpcCodes,
  type RequestId,
  type RpcMessage,
} from '../rpc/json-rpc.js';
import { needsCredentials, rateLimited, refuse } from '../rpc/refusals.js';
import { Cancellation } from './cancellation.js';
import { ownMethods } from './methods.js';
import { legacyVersions, metaKeys, modernVersion, type Era } from './protocol.js';

export const MAX_BATCH_SIZE = 20;
/** Once a batch's replies come to this, its other requests are refused and not run. */
const maxBatchBytes = { caller: 8 * 1024 * 1024, anonymous: 256 * 1024 };

/** The era of a request whose headers and `_meta` are in order. The SDK explains any other. */
function eraOf(
  method: string,
  params: Record<string, unknown>,
  headers: IncomingHttpHeaders,
): Era | undefined {
  const { _meta: meta = {} } = params;
  if (!isRecord(meta)) return undefined;
  const version = headers['mcp-protocol-version'];
  const claimed = meta[metaKeys.protocolVersion];
  if (claimed === undefined) {
    return version === undefined || legacyVersions.includes(String(version)) ? 'legacy' : undefined;
  }
  const isInOrder =
    claimed === modernVersion &&
    version === modernVersion &&
    isRecord(meta[metaKeys.clientCapabilities]) &&
    headers['mcp-method'] === method &&
    (method !== 'tools/call' || headers['mcp-name'] === params['name']);
  return isInOrder ? 'modern' : undefined;
}

export function mcpEndpoint(backend: Backend): Endpoint {
  const answerOurselves = ownMethods(backend);
  const cancellation = new Cancellation();

  async function askSdk(message: RpcMessage, sender: Sender): Promise<Reply> {
    const { answerWithSdk } = await import('./sdk.js');
    return answerWithSdk(backend, message, sender);
  }

  function answerRequest(message: RpcMessage, id: RequestId, sender: Sender) {
    const { method, params = {} } = message;
    if (!isRecord(params)) return askSdk(message, sender);
    if (method === 'tools/call' && needsCredentials(backend, params['name'], sender)) {
      return refuse(backend, 'AUTH_MISSING', id);
    }
    const era = eraOf(method, params, sender.headers);
    const reply = era && answerOurselves({ id, method, params, era }, sender);
    return reply ?? askSdk(message, sender);
  }

  function answer(message: unknown, sender: Sender): Reply | Promise<Reply> {
    // The server asks nothing of its clients, so nothing waits for a response.
    if (!isRpcMessage(message)) return isRpcResponse(message) ? { status: 202 } : invalidRequest();
    const { id, method, params } = message;
    if (isRequestId(id)) {
      return cancellation.run(sender, id, (tracked) => answerRequest(message, id, tracked));
    }
    if (!isNotification(message)) return invalidRequest();
    if (method === 'notifications/cancelled' && isRecord(params)) {
      cancellation.cancel(sender, params['requestId']);
    }
    return acceptNotification(backend, message, sender);
  }

  /** Batches exist only in 2025-03-26, which is also the revision of a request that names none. */
  async function answerBatch(messages: unknown[], sender: Sender): Promise<Reply> {
    const version = sender.headers['mcp-protocol-version'] ?? '2025-03-26';
    if (version !== '2025-03-26' || messages.length === 0 || messages.length > MAX_BATCH_SIZE) {
      const rule = `A batch needs MCP 2025-03-26, and 1 to ${MAX_BATCH_SIZE} messages.`;
      return refusal(400, rule, rpcCodes.invalidRequest);
    }
    // One at a time, so that a batch takes no more of the server than one request does.
    const replies: Reply[] = [];
    let room = sender.caller ? maxBatchBytes.caller : maxBatchBytes.anonymous;
    for (const message of messages) {
      const isRefused = room <= 0 && isRpcMessage(message) && isRequestId(message.id);
      const reply = isRefused ? rateLimited(backend, 0, message.id) : await answer(message, sender);
      replies.push(reply);
      room -= roughSize(reply);
      await nextTurn();
    }
    const parts = replies.flatMap((reply) => (reply.body ? [',', ...partsOf(reply)] : []));
    if (parts.length === 0) return { status: 202 };
    const challenge = replies.find(({ status }) => status === 401);
    return { status: 200, ...challenge, body: ['[', ...parts.slice(1), ']'] };
  }

  return (body, sender) => (Array.isArray(body) ? answerBatch(body, sender) : answer(body, sender));
}
