import { isRecord, parseObject, recordsOf } from '../json.js';
import { legacyVersions, metaKeys, modernVersion, nameHeader } from '../mcp/protocol.js';
import type { Transport, TransportSettings } from './connection.js';
import { ToolCallError, TransportError } from './errors.js';
import { Handshake } from './handshake.js';
import { type HeaderMap, type JsonRpc, type Message } from './json-rpc.js';

const accept = 'application/json, text/event-stream';
const clientInfo = { name: 'adcp-codegen', version: '1' };
const modernMeta = {
  [metaKeys.protocolVersion]: modernVersion,
  [metaKeys.clientCapabilities]: {},
  'io.modelcontextprotocol/clientInfo': clientInfo,
};
const modernHeaders = (method: string) => ({
  accept,
  'mcp-protocol-version': modernVersion,
  'mcp-method': method,
});

/** Speaks MCP 2026-07-28 where the server has it, and otherwise an `initialize` revision. */
export function overMcp(
  url: URL,
  rpc: JsonRpc,
  { protocolVersion, timeoutMs }: TransportSettings,
): Transport {
  async function isModern(): Promise<boolean> {
    if (protocolVersion) return protocolVersion === modernVersion;
    const [method, signal] = ['server/discover', AbortSignal.timeout(timeoutMs)];
    try {
      const { result } = await rpc.post(
        url,
        modernHeaders(method),
        method,
        { _meta: modernMeta },
        signal,
      );
      return [result['supportedVersions']].flat().includes(modernVersion);
    } catch (error) {
      // Older servers refuse the method in many ways, HTTP 401 and 500 among them.
      const { recovery, status } = error as TransportError;
      if (recovery === 'transient' && status !== 500) throw error;
      return false;
    }
  }

  async function initialize(): Promise<HeaderMap> {
    const signal = AbortSignal.timeout(timeoutMs);
    const params = {
      protocolVersion: protocolVersion ?? legacyVersions[0],
      capabilities: {},
      clientInfo,
    };
    const answer = await rpc.post(url, { accept }, 'initialize', params, signal);
    const sessionId = answer.headers.get('mcp-session-id');
    const headers = {
      accept,
      'mcp-protocol-version': String(answer.result['protocolVersion']),
      ...(sessionId !== null && { 'mcp-session-id': sessionId }),
    };
    await rpc.post(url, headers, 'notifications/initialized', undefined, signal);
    return headers;
  }

  const era = new Handshake(isModern);
  const session = new Handshake(() =>
    initialize().catch((error: unknown) => {
      // The refusal that led here may have been a passing one.
      era.outcome = undefined;
      throw error;
    }),
  );

  async function callInSession(
    params: object,
    signal: AbortSignal,
    mayRetry = true,
  ): Promise<Message> {
    const headers = await session.get(signal);
    try {
      return (await rpc.post(url, headers, 'tools/call', params, signal)).result;
    } catch (error) {
      // 404 is how a server says that it has forgotten the session; the tool has not run.
      const isExpired = error instanceof TransportError && error.status === 404;
      if (!isExpired || !mayRetry || !headers['mcp-session-id']) throw error;
      if (session.outcome === headers) session.outcome = undefined;
      return callInSession(params, signal, false);
    }
  }

  return {
    async call({ name, response }, request, signal) {
      const params = { name, arguments: request };
      if (!(await era.get(signal))) {
        const isWrapped = response?.schema?.isObject === false;
        return replyOf(await callInSession(params, signal), isWrapped);
      }
      const headers = { ...modernHeaders('tools/call'), 'mcp-name': nameHeader(name) };
      const { result } = await rpc.post(
        url,
        headers,
        'tools/call',
        { ...params, _meta: modernMeta },
        signal,
      );
      return replyOf(result, false);
    },
    async close() {
      const headers = session.outcome;
      session.outcome = undefined;
      if (!headers?.['mcp-session-id']) return;
      // A session that we fail to end expires by itself.
      const signal = AbortSignal.timeout(timeoutMs);
      await rpc.send(url, { method: 'DELETE', headers, signal }).catch(() => {});
    },
  };
}

function textsOf({ content }: Message): string[] {
  return recordsOf(content).flatMap(({ type, text }) =>
    type === 'text' && typeof text === 'string' ? text : [],
  );
}

const isOnlyError = (reply: Message) => 'adcp_error' in reply && Object.keys(reply).length === 1;

/** A tool's reply out of its MCP result. Older servers send it only as text. */
export function replyOf(result: Message, isWrapped: boolean): unknown {
  const { structuredContent: structured, isError } = result;
  // Some servers write `null` for none. A reply that is `null` is in the text as well.
  if (!isError && structured !== undefined && structured !== null) {
    return isWrapped && isRecord(structured) ? structured['result'] : structured;
  }
  const texts = textsOf(result);
  const objects = texts.map(parseObject).filter((each) => each !== undefined);
  if (isError) {
    const replies = isRecord(structured) ? [structured, ...objects] : objects;
    throw new ToolCallError(texts.at(-1) ?? 'The tool failed.', ...replies);
  }
  return objects.find((each) => !isOnlyError(each)) ?? objects[0] ?? otherValue(texts[0]);
}

/** Text that is not JSON is left for the validator. */
function otherValue(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return text;
  }
}
