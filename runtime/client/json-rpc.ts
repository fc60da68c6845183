import { createParser } from 'eventsource-parser';
import { isRecord, parseObject, recordOf } from '../json.js';
import { retryAfterMs } from '../retry-after.js';
import { TransportError } from './errors.js';
import type { HttpOptions, Secrets, Signer, Tokens } from './options.js';

export type Message = Record<string, unknown>;
export type HeaderMap = Record<string, string>;

interface Outgoing {
  method: 'GET' | 'POST' | 'DELETE';
  headers?: HeaderMap;
  body?: string;
  signal: AbortSignal;
}

interface Answer {
  response: Response;
  message?: Message;
}

const MAX_REDIRECTS = 3;
const transientStatuses = new Set([408, 429, 500, 502, 503, 504]);

/**
 * JSON-RPC over HTTP, for MCP and A2A alike. The official clients do not serve here:
 * docs/client.md says why.
 */
export class JsonRpc {
  readonly #options: HttpOptions;
  readonly #headers: HeaderMap;
  readonly #sign: Signer | undefined;
  readonly #tokens: Tokens;
  #lastId = 0;

  constructor(options: HttpOptions, { sign, tokens }: ReturnType<Secrets>) {
    const { token } = options;
    this.#sign = sign;
    this.#tokens = tokens ?? (async () => (typeof token === 'function' ? token() : token));
    this.#options = options;
    this.#headers = Object.fromEntries(new Headers(options.headers));
  }

  /** Sends one JSON-RPC message. One without `params` is a notification, whose result is empty. */
  async post(
    url: URL,
    headers: HeaderMap,
    method: string,
    params: object | undefined,
    signal: AbortSignal,
  ): Promise<{ result: Message; headers: Headers }> {
    const id = params && ++this.#lastId;
    const { response, message } = await this.send(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ jsonrpc: '2.0', id, method, params }),
      signal,
    });
    const { result = id === undefined ? {} : undefined, error } = message ?? {};
    if (response.ok && isRecord(result) && !error) return { result, headers: response.headers };

    const { status } = response;
    const { code, data, message: reason } = recordOf(error);
    // A stream that ends cleanly before its response is a lost reply too.
    const isLost = response.ok && !message && isEventStream(response);
    const fallback = `${url.origin}${url.pathname} answered HTTP ${status} with no result.`;
    throw new TransportError(typeof reason === 'string' ? reason : fallback, {
      status,
      rpcCode: typeof code === 'number' ? code : undefined,
      data: data ?? message,
      retryAfter: retryAfterMs(response.headers.get('retry-after')) / 1000,
      recovery: isLost || transientStatuses.has(status) ? 'transient' : undefined,
    });
  }

  /** One request, and the JSON object that it is answered with. */
  async send(url: URL, request: Outgoing): Promise<Answer> {
    const sendWith = (token: string | undefined) => {
      const headers = { ...request.headers, ...(token && { authorization: `Bearer ${token}` }) };
      return this.#follow(url, { ...request, headers }, 0);
    };
    const token = await this.#tokens();
    const answer = await sendWith(token);
    // A 401 comes before the tool runs, so even a write may be sent again.
    const renewed = answer.response.status === 401 ? await this.#tokens(token) : token;
    return renewed === token ? answer : sendWith(renewed);
  }

  async #follow(url: URL, request: Outgoing, redirects: number): Promise<Answer> {
    const { fetch: send = fetch, maxReplyBytes = 64 * 1024 * 1024 } = this.#options;
    const headers = { ...request.headers, ...this.#headers };
    const { method, body } = request;
    if (body !== undefined) {
      Object.assign(headers, this.#sign?.({ method, url: url.href, headers, body }));
    }
    let response, message;
    try {
      response = await send(url, { ...request, headers, redirect: 'manual' });
      message = await readMessage(response, maxReplyBytes);
    } catch (cause) {
      if (cause instanceof TransportError) throw cause;
      const reason = cause instanceof Error && cause.cause instanceof Error ? cause.cause : cause;
      const facts = { cause, recovery: 'transient' } as const;
      throw new TransportError(`No answer from ${url.origin}: ${String(reason)}`, facts);
    }

    const { status } = response;
    const location = status >= 300 && status < 400 && response.headers.get('location');
    const next = location && URL.parse(location, url.href);
    if (!next) return { response, message };
    // Credentials must not follow a redirect to another host.
    if (next.origin === url.origin && redirects < MAX_REDIRECTS) {
      return this.#follow(next, request, redirects + 1);
    }
    throw new TransportError(`${url.origin} redirects to ${next.origin}${next.pathname}.`, {
      status,
    });
  }
}

function isEventStream({ headers }: Response): boolean {
  return headers.get('content-type')?.startsWith('text/event-stream') ?? false;
}

/** In an event stream, notifications may come before the response, and the stream may stay open. */
async function readMessage(response: Response, maxBytes: number): Promise<Message | undefined> {
  let found: Message | undefined;
  const onEvent = ({ data }: { data: string }) => {
    const message = parseObject(data);
    if (message && !('method' in message)) found ??= message;
  };
  const events = isEventStream(response) ? createParser({ onEvent }) : undefined;
  const decoder = new TextDecoder();
  let text = '';
  let bytes = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > maxBytes)
      throw new TransportError(`The reply is over ${maxBytes} bytes (maxReplyBytes).`);
    const part = decoder.decode(chunk, { stream: true });
    if (events) events.feed(part);
    else text += part;
    if (found) break;
  }
  return events ? found : parseObject(text);
}
