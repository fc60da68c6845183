import { lookup } from 'node:dns/promises';
import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import type { Resolver } from './address-filter.js';

export interface Post {
  url: URL;
  /** The only addresses that may be connected to. The URL's host is not looked up again. */
  addresses: string[];
  headers: Record<string, string>;
  body: string;
  signal: AbortSignal;
}

export interface Network {
  resolve: Resolver;
  post(post: Post): Promise<{ status: number; challenge?: string }>;
}

export const network: Network = {
  async resolve(hostname) {
    return (await lookup(hostname, { all: true })).map(({ address }) => address);
  },

  post({ url, addresses, headers, body, signal }) {
    const request = url.protocol === 'https:' ? httpsRequest : httpRequest;
    const options = {
      method: 'POST',
      // The query is signed byte for byte, and Node would drop a bare `?`.
      path: url.href.slice(url.origin.length),
      headers,
      signal,
      agent: false,
      lookup: pinnedTo(addresses),
    };
    return new Promise((resolve, reject) => {
      request(url, options, (response) => {
        resolve({ status: response.statusCode!, challenge: response.headers['www-authenticate'] });
        // The status says it all, so a body of any size is never read.
        response.destroy();
      })
        .on('error', reject)
        .end(body);
    });
  },
};

function pinnedTo(addresses: string[]): LookupFunction {
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_hostname, { all }, done) =>
    all ? done(null, found) : done(null, found[0]!.address, found[0]!.family);
}
