import { Resolver as DnsResolver } from 'node:dns/promises';
import { type IncomingMessage, request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import type { Resolver } from './address-filter.js';

export interface PinnedRequest {
  url: URL;
  /** The only addresses that may be connected to. The URL's host is not looked up again. */
  addresses: string[];
  method: string;
  headers: Record<string, string>;
  body: string | Uint8Array | undefined;
  signal: AbortSignal;
}

export interface Network {
  resolve: Resolver;
  /** Resolves when the headers have come. The caller reads the body, or destroys it. */
  send(request: PinnedRequest): Promise<IncomingMessage>;
}

/** Not `dns.lookup`: it has two threads, which one buyer's silent name server would keep busy. */
const dns = new DnsResolver({ timeout: 2000, tries: 2 });

export const network: Network = {
  async resolve(hostname) {
    const answers = [dns.resolve4(hostname), dns.resolve6(hostname)];
    await Promise.any(answers).catch(() => answers[0]);
    return (await Promise.all(answers.map((answer) => answer.catch(() => [])))).flat();
  },

  send({ url, addresses, method, headers, body, signal }) {
    const request = url.protocol === 'https:' ? httpsRequest : httpRequest;
    const options = {
      method,
      // The query is signed byte for byte, and Node would drop a bare `?`.
      path: url.href.slice(url.origin.length),
      headers,
      signal,
      agent: false,
      lookup: pinnedTo(addresses),
    };
    return new Promise((resolve, reject) => {
      request(url, options, resolve).on('error', reject).end(body);
    });
  },
};

function pinnedTo(addresses: string[]): LookupFunction {
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_hostname, { all }, done) =>
    all ? done(null, found) : done(null, found[0]!.address, found[0]!.family);
}
