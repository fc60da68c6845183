import type { IncomingHttpHeaders } from 'node:http';
import type { Incoming } from '../rpc/exchange.js';

const ipLiteral = /^(\d{1,3}(\.\d{1,3}){3}|\[[\da-f:.]+\])$/;

/** Takes a host name, or an address as a socket or a URL spells it. */
export function isLoopback(name: string): boolean {
  return /^(localhost|::1|\[::1\]|(::ffff:)?127(\.\d{1,3}){3})$/i.test(name);
}

export function isSecureUrl({ protocol, hostname }: URL): boolean {
  return protocol === 'https:' || (protocol === 'http:' && isLoopback(hostname));
}

function hostnameOf(authority: string): string {
  return /^([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?$/i.exec(authority)?.[1]?.toLowerCase() ?? '';
}

/** Keeps web pages from reaching the server through a browser. Returns why a request is refused. */
export function foreignSite(
  { host = '', origin }: IncomingHttpHeaders,
  { hostnames, origins }: { hostnames: readonly string[]; origins: readonly string[] },
): string | undefined {
  const isOurs = (name: string) => isLoopback(name) || hostnames.includes(name);
  const hostname = hostnameOf(host);
  // DNS rebinding needs a name, so an address is always safe as the Host.
  if (!ipLiteral.test(hostname) && !isOurs(hostname)) {
    return 'This Host is not served. The server takes its names from PUBLIC_URL and ADCP_ALLOWED_HOSTS.';
  }
  if (origin === undefined || origins.includes(origin)) return undefined;
  if (isOurs(hostnameOf(origin.replace(/^https?:\/\//, '')))) return undefined;
  return 'Requests from this Origin are not allowed. The server takes others from ADCP_ALLOWED_ORIGINS.';
}

/**
 * Whether a request surely began on this machine. A local proxy need not mark what it passes on,
 * so none is sure once the server has a public name.
 */
export function isLocal(
  { peer = '', headers }: Pick<Incoming, 'peer' | 'headers'>,
  hostnames: readonly string[],
): boolean {
  const isForwarded = headers['forwarded'] ?? headers['x-forwarded-for'] ?? headers['x-real-ip'];
  return !isForwarded && [peer, hostnameOf(headers.host ?? ''), ...hostnames].every(isLoopback);
}
