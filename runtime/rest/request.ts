import { isRecord } from '../json.js';
import { assignments, inlineText, isPresent, pairsOf, type Serialisation } from './styles.js';

export type ParameterGroup = 'path' | 'query' | 'headers' | 'cookies';

/** How one operation is called. */
export interface Endpoint {
  method: string;
  /** With `{name}` for each path parameter. */
  path: string;
  /** The parameters and form fields that are not written in the usual way for their place. */
  styles?: Partial<Record<ParameterGroup | 'body', Record<string, Serialisation>>>;
  /** The media type of the body, and those of the successful replies, with `, ` between them. */
  sends?: string;
  accepts?: string;
  /** Where the key goes, if not in `Authorization: Bearer`. */
  key?: 'none' | 'basic' | { in: 'query' | 'headers' | 'cookies'; name: string };
}

export type ApiRequest = Partial<Record<ParameterGroup, object | undefined>> & { body?: unknown };

export const usualStyles: Record<ParameterGroup | 'body', Serialisation> = {
  path: { style: 'simple' },
  query: { style: 'form', explode: true },
  headers: { style: 'simple' },
  cookies: { style: 'form', explode: true },
  body: { style: 'form', explode: true },
};

export function isJsonType(mediaType: string): boolean {
  return /^[^;]*[/+]json\s*(?:;|$)/i.test(mediaType);
}

export function isTextType(mediaType: string): boolean {
  return /^(?:text\/|[^;]*[/+-](?:xml|yaml|ndjson)\s*(?:;|$))/i.test(mediaType);
}

function styleOf({ styles }: Endpoint, group: keyof typeof usualStyles, name: string) {
  const listed = styles?.[group] ?? {};
  return Object.hasOwn(listed, name) ? listed[name] : undefined;
}

function pathText(endpoint: Endpoint, template: string, values: object = {}): string {
  const refuse = (cause: string) =>
    Object.assign(new TypeError(`${endpoint.method} ${endpoint.path}: ${cause}`), {
      code: 'INVALID_PATH',
    });
  const fill = (_: string, name: string) => {
    const value = new Map<string, unknown>(Object.entries(values)).get(name);
    const how = styleOf(endpoint, 'path', name) ?? usualStyles.path;
    const text = inlineText(name, value, how, encodeURIComponent);
    if (text === '') throw refuse(`path.${name} is missing or empty.`);
    return text;
  };
  const segments = template.split('/').map((segment) => {
    const text = segment.replace(/\{([^}]+)\}/g, fill);
    // No escape keeps a URL from reading these as a step to another path.
    if (text === '.' || text === '..') throw refuse(`${segment} cannot be "${text}".`);
    return text;
  });
  return segments.join('/');
}

/** A field that holds an object is JSON, unless the document names a style for it. */
function fieldStyle(endpoint: Endpoint, name: string, value: unknown): Serialisation {
  return (
    styleOf(endpoint, 'body', name) ?? (isRecord(value) ? { style: 'json' } : usualStyles.body)
  );
}

function multipartOf(endpoint: Endpoint, fields: Record<string, unknown>): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    const items: unknown[] = [value].flat();
    if (items.some((item) => item instanceof Blob)) {
      for (const file of items) form.append(name, file as Blob);
    } else {
      const pairs = pairsOf(name, value, fieldStyle(endpoint, name, value), String);
      for (const [key, text] of pairs) form.append(key, text);
    }
  }
  return form;
}

function bodyOf(endpoint: Endpoint, body: unknown) {
  const { sends = 'application/json' } = endpoint;
  if (isJsonType(sends)) return JSON.stringify(body);
  if (body === null || typeof body === 'string' || body instanceof Blob || body instanceof FormData)
    return body;
  const fields = body as Record<string, unknown>;
  if (sends.startsWith('multipart/')) return multipartOf(endpoint, fields);
  return Object.entries(fields)
    .flatMap(([name, value]) => assignments(name, value, fieldStyle(endpoint, name, value)))
    .join('&');
}

/** Where the token goes, and as what text. */
function keyOf({ key }: Endpoint, token: string | undefined) {
  if (!token || key === 'none') return undefined;
  if (typeof key === 'object') return { ...key, text: token };
  const inBase64 = () => btoa(String.fromCharCode(...new TextEncoder().encode(token)));
  const text = key === 'basic' ? `Basic ${inBase64()}` : `Bearer ${token}`;
  return { in: 'headers', name: 'authorization', text };
}

/** What to give `fetch`. The request's own headers replace the common ones, and those the key. */
export function prepare(
  endpoint: Endpoint,
  request: ApiRequest,
  common: { url: string; token?: string | undefined; headers?: Record<string, string> | undefined },
): [URL, RequestInit] {
  const key = keyOf(endpoint, common.token);
  const listed = (group: ParameterGroup) => {
    const values = new Map<string, unknown>(Object.entries(request[group] ?? {}));
    if (key?.in === group && group !== 'headers')
      values.set(key.name, values.get(key.name) ?? key.text);
    return Array.from(values, ([name, value]) => {
      return [name, value, styleOf(endpoint, group, name) ?? usualStyles[group]] as const;
    });
  };

  // Some documents tell operations apart by a query or a fragment in the path.
  const [, template = '', pathQuery = ''] = /^([^?#]*)(?:\?([^#]*))?/.exec(endpoint.path) ?? [];
  const url = new URL(common.url, (globalThis as { location?: { href: string } }).location?.href);
  url.pathname = url.pathname.replace(/\/$/, '') + pathText(endpoint, template, request.path);
  const fixedQuery = pathText(endpoint, pathQuery, request.path);
  const query = listed('query').flatMap((each) => assignments(...each));
  url.search = [url.search.slice(1), fixedQuery, ...query].filter(Boolean).join('&');

  const body = request.body === undefined ? null : bodyOf(endpoint, request.body);
  const headers = new Headers(endpoint.accepts ? { accept: endpoint.accepts } : {});
  // For a multipart body, `fetch` writes the type, with its boundary.
  if (body !== null && !(body instanceof FormData) && !endpoint.sends?.includes('*')) {
    headers.set('content-type', endpoint.sends ?? 'application/json');
  }
  if (key?.in === 'headers') headers.set(key.name, key.text);
  for (const [name, text] of Object.entries(common.headers ?? {})) headers.set(name, text);
  for (const [name, value, how] of listed('headers')) {
    if (isPresent(value)) headers.set(name, inlineText(name, value, how, String));
  }
  const cookies = listed('cookies').flatMap((each) => assignments(...each));
  if (cookies.length > 0) {
    headers.set('cookie', [headers.get('cookie'), ...cookies].filter(Boolean).join('; '));
  }
  return [url, { method: endpoint.method, headers, body }];
}
