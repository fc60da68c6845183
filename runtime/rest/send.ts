import { isJsonType, isTextType, prepare, type ApiRequest, type Endpoint } from './request.js';

// The generator copies this folder beside a REST client, as it does `validation`.

export interface CallOptions {
  signal?: AbortSignal | undefined;
  /** For the whole call, reading the reply included. Default: 30,000. */
  timeoutMs?: number | undefined;
  /** Sent beside those of the request. A call's own replace the client's. */
  headers?: Record<string, string> | undefined;
}

export interface ClientOptions extends Omit<CallOptions, 'signal'> {
  /** The API's address, with its base path. Default: the document's first server. */
  url?: string | undefined;
  /** The API's key, sent where the document says. For basic authentication: `user:password`. */
  token?: string | undefined;
  fetch?: typeof fetch | undefined;
}

/** A reply that is not a 2xx, or whose JSON cannot be read. */
export class ApiError extends Error {
  override name = 'ApiError';
  /** The client's method that was called. */
  readonly operation: string;
  readonly status: number;
  readonly headers: Headers;
  /** Parsed, if it is JSON. */
  readonly body: unknown;

  constructor(operation: string, { status, headers }: Response, body: unknown, remark = '') {
    // The address stays out of the message, since its query may hold the key.
    super(`${operation} got HTTP ${status}${remark}.`);
    this.operation = operation;
    this.status = status;
    this.headers = headers;
    this.body = body;
  }
}

async function readReply(operation: string, { accepts }: Endpoint, response: Response) {
  const { ok, status, headers } = response;
  const type = headers.get('content-type') ?? '';
  const accepted = accepts?.split(', ') ?? [];
  const mayBeJson = accepted.some((each) => isJsonType(each) || each === '*/*');
  if (ok && status !== 204 && status !== 205 && !(mayBeJson && isJsonType(type))) {
    const mayBeFile = accepted.some((it) => !isJsonType(it) && !isTextType(it) && it !== '*/*');
    if (mayBeFile) return response.blob();
    if (accepted.some(isTextType)) return response.text();
  }
  const text = await response.text();
  let body: unknown = text === '' ? null : text;
  if (text !== '' && (isJsonType(type) || accepted.some(isJsonType))) {
    try {
      body = JSON.parse(text);
    } catch {
      if (ok) throw new ApiError(operation, response, text, ', with a body that is not JSON');
    }
  }
  if (ok) return body;
  const isRedirect = headers.has('location') || response.type === 'opaqueredirect';
  throw new ApiError(
    operation,
    response,
    body,
    isRedirect ? ', a redirect, which is not followed' : '',
  );
}

/** One method for each endpoint. */
export function clientOf(
  endpoints: Record<string, Endpoint>,
  options: ClientOptions,
  documentUrl?: string,
): object {
  const url = options.url ?? documentUrl;
  if (!url) throw new TypeError('createClient needs a `url`: the schemas name no single server.');
  const methods = Object.entries(endpoints).map(([operation, endpoint]) => {
    const method = (request: ApiRequest = {}, call: CallOptions = {}) =>
      callApi(operation, endpoint, request, { ...options, url }, call);
    return [operation, method] as const;
  });
  return Object.fromEntries(methods);
}

async function callApi(
  operation: string,
  endpoint: Endpoint,
  request: ApiRequest,
  options: ClientOptions & { url: string },
  { signal, headers, timeoutMs = options.timeoutMs ?? 30_000 }: CallOptions,
): Promise<unknown> {
  signal?.throwIfAborted();
  const [address, init] = prepare(endpoint, request, {
    ...options,
    headers: { ...options.headers, ...headers },
  });
  // Not `AbortSignal.any`: Node 20 can collect a timeout signal that only it refers to.
  const controller = new AbortController();
  const cancel = () => controller.abort(signal?.reason);
  const expire = () =>
    controller.abort(new DOMException(`${operation} took over ${timeoutMs} ms.`, 'TimeoutError'));
  const timer = setTimeout(expire, Math.min(timeoutMs, 2 ** 31 - 1));
  signal?.addEventListener('abort', cancel);
  try {
    // A redirect would take the key, and the body, to wherever it points.
    const guarded = { ...init, redirect: 'manual', signal: controller.signal } as const;
    return await readReply(operation, endpoint, await (options.fetch ?? fetch)(address, guarded));
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }
}

/** A request whose multipart body may hold files, or be a ready `FormData`. */
export type WithFiles<Request extends { body?: unknown }> = {
  [Part in keyof Request]: Part extends 'body' ? FormData | OrFiles<Request[Part]> : Request[Part];
};

type OrFiles<Body> = {
  [Name in keyof Body]: Body[Name] | OrFile<Body[Name]>;
};

type OrFile<Field> = string extends Field ? Blob : Field extends string[] ? Blob[] : never;

/** A request whose body is sent as it is. */
export type WithBytes<Request> = {
  [Part in keyof Request]: Part extends 'body' ? Blob | Request[Part] : Request[Part];
};
