import { isRecord } from '../json.js';
import { TransportError } from './errors.js';

type Message = Record<string, unknown>;

function parseMessage(text: string): Message | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A server may answer with an event stream, in which notifications come before the response. */
async function responseIn(response: Response): Promise<Message | undefined> {
  if (!response.body || !response.headers.get('content-type')?.startsWith('text/event-stream')) {
    return parseMessage(await response.text());
  }
  const { EventSourceParserStream } = await import('eventsource-parser/stream');
  const events = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream());
  for await (const { data } of events) {
    const message = parseMessage(data);
    if (message && !('method' in message)) return message;
  }
  return undefined;
}

async function send(url: URL, init: RequestInit) {
  try {
    const response = await fetch(url, init);
    return { response, message: await responseIn(response) };
  } catch (cause) {
    const reason = cause instanceof Error && cause.cause instanceof Error ? cause.cause : cause;
    throw new TransportError(`No answer from ${url.origin}: ${String(reason)}`, { cause });
  }
}

/** Sends one JSON-RPC message. A notification's result is empty. */
export async function post(
  url: URL,
  headers: Record<string, string>,
  request: { id?: number; method: string; params?: object },
  signal: AbortSignal | undefined,
): Promise<{ result: Message; headers: Headers }> {
  const body = JSON.stringify({ jsonrpc: '2.0', ...request });
  const { response, message } = await send(url, { method: 'POST', headers, body, signal });
  const { status } = response;
  const { result = request.id === undefined ? {} : undefined, error } = message ?? {};
  if (isRecord(error)) {
    const { code, data } = error;
    const rpcCode = typeof code === 'number' ? code : undefined;
    throw new TransportError(String(error['message']), { status, rpcCode, data });
  }
  if (!response.ok || !isRecord(result)) {
    const place = url.origin + url.pathname;
    throw new TransportError(`${place} answered HTTP ${status} with no MCP result.`, { status });
  }
  return { result, headers: response.headers };
}
