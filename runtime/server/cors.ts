import type { Incoming, Reply } from '../rpc/exchange.js';

const EXPOSED =
  'WWW-Authenticate, Retry-After, Mcp-Session-Id, Mcp-Protocol-Version, A2A-Extensions';

/** Lets a page of a listed origin read the reply. Cookies are never allowed: it must send a token. */
export function withCors(reply: Reply, { headers }: Incoming, origins: readonly string[]): Reply {
  const { origin = '' } = headers;
  const grant = origins.includes(origin) && {
    'access-control-allow-origin': origin,
    'access-control-expose-headers': EXPOSED,
  };
  return { ...reply, headers: { ...reply.headers, vary: 'Origin', ...grant } };
}

/** The answer to a browser that asks leave for a listed origin. */
export function preflight(request: Incoming, origins: readonly string[]): Reply | undefined {
  const { origin = '', 'access-control-request-headers': asked } = request.headers;
  if (request.method !== 'OPTIONS' || !origins.includes(origin)) return undefined;
  const headers = {
    'access-control-allow-methods': 'GET, POST',
    // MCP names some headers after a tool's arguments, so there is no fixed list.
    ...(asked && { 'access-control-allow-headers': asked }),
    'access-control-max-age': '600',
  };
  return { status: 200, headers };
}
