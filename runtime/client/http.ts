import { isRecord } from '../json.js';
import { legacyVersions } from '../mcp/protocol.js';
import type { Connection } from './connection.js';
import { ToolCallError, TransportError } from './errors.js';
import { post } from './post.js';

export interface HttpOptions {
  /** The MCP endpoint, such as `https://agent.example.com/mcp`. */
  url: string | URL;
  /** Sent as `Authorization: Bearer`. */
  token?: string;
  headers?: Record<string, string>;
  /** How long one call may take. Default 60,000. */
  timeoutMs?: number;
}

type Headers = Record<string, string>;
type Result = Record<string, unknown>;

function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    work.then(resolve, reject);
  });
}

function textsOf({ content }: Result): string[] {
  const items = Array.isArray(content) ? content.filter(isRecord) : [];
  return items.map(({ text }) => text).filter((text) => typeof text === 'string');
}

/** Older servers send their reply only as text. Text that is not JSON is left for the validator. */
function parsedText(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return text;
  }
}

function replyOf(result: Result, isWrapped: boolean): unknown {
  const { structuredContent: structured, isError } = result;
  const texts = textsOf(result);
  if (isError) {
    const reply = structured ?? parsedText(texts[0]);
    throw new ToolCallError(
      texts.at(-1) ?? 'The tool failed.',
      isRecord(reply) ? reply : undefined,
    );
  }
  if (!isRecord(structured)) return parsedText(texts[0]);
  return isWrapped ? structured['result'] : structured;
}

/** Speaks the `initialize` revisions of MCP, which every AdCP agent serves. */
export function overHttp({ url, token, headers, timeoutMs = 60_000 }: HttpOptions): Connection {
  const endpoint = new URL(url);
  const common: Headers = {
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
    ...(token !== undefined && { authorization: `Bearer ${token}` }),
    ...headers,
  };
  let lastId = 0;
  let session: Promise<Headers> | undefined;

  async function initialize(): Promise<Headers> {
    const signal = AbortSignal.timeout(timeoutMs);
    const clientInfo = { name: 'adcp-codegen', version: '1' };
    const params = { protocolVersion: legacyVersions[0], capabilities: {}, clientInfo };
    const request = { id: ++lastId, method: 'initialize', params };
    const answer = await post(endpoint, common, request, signal);
    const sessionId = answer.headers.get('mcp-session-id');
    const opened = {
      ...common,
      'mcp-protocol-version': String(answer.result['protocolVersion']),
      ...(sessionId !== null && { 'mcp-session-id': sessionId }),
    };
    await post(endpoint, opened, { method: 'notifications/initialized' }, signal);
    return opened;
  }

  /** Calls that start together share one handshake. One that fails is tried again by the next. */
  function openSession(): Promise<Headers> {
    return (session ??= initialize().catch((error: unknown) => {
      session = undefined;
      throw error;
    }));
  }

  async function callTool(params: object, signal: AbortSignal, mayRetry = true): Promise<Result> {
    const opening = openSession();
    const opened = await unlessAborted(opening, signal);
    try {
      const request = { id: ++lastId, method: 'tools/call', params };
      return (await post(endpoint, opened, request, signal)).result;
    } catch (error) {
      // 404 is how a server says that it has forgotten the session; the tool has not run.
      const isExpired = error instanceof TransportError && error.status === 404;
      if (!isExpired || !mayRetry || !opened['mcp-session-id']) throw error;
      if (session === opening) session = undefined;
      return callTool(params, signal, false);
    }
  }

  return async ({ name, response }, request, signal) => {
    signal?.throwIfAborted();
    const controller = new AbortController();
    const onAbort = () => controller.abort(signal?.reason);
    const onTimeout = () =>
      controller.abort(new TransportError(`${name} was not answered within ${timeoutMs} ms.`));
    const timer = setTimeout(onTimeout, timeoutMs);
    signal?.addEventListener('abort', onAbort);
    try {
      const result = await callTool({ name, arguments: request }, controller.signal);
      return replyOf(result, !response.schema.isObject);
    } catch (error) {
      controller.signal.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', onAbort);
    }
  };
}
