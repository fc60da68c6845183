import type { IncomingMessage } from 'node:http';
import { checkedAddresses, type Reach, urlRefusal } from './address-filter.js';
import type { Network, PinnedRequest } from './network.js';
import { type Outbound, OutboundError, type OutboundInit } from './types.js';

const DEFAULT_TIMEOUT_MS = 10_000;
const DEFAULT_MAX_BYTES = 5_000_000;
const BODILESS_STATUSES = new Set([204, 205, 304]);

/** The one way out to addresses that buyers give. Tests pass a network that opens nothing. */
export class FilteredOutbound implements Outbound {
  readonly #reach: Reach;
  readonly #network: Network | undefined;

  constructor(reach: Reach, network?: Network) {
    this.#reach = reach;
    this.#network = network;
  }

  readonly refusal = (url: string): string | undefined => urlRefusal(url, this.#reach);

  readonly fetch = async (input: string | URL | Request, init: OutboundInit = {}) => {
    const { timeoutMs = DEFAULT_TIMEOUT_MS, maxBytes = DEFAULT_MAX_BYTES } = init;
    if (this.refusal(input instanceof Request ? input.url : String(input))) {
      throw new OutboundError('address not allowed');
    }
    const request = new Request(input, init);
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), timeoutMs);
    try {
      const incoming = await this.send({
        url: Object.assign(new URL(request.url), { hash: '' }),
        method: request.method,
        headers: Object.fromEntries(request.headers),
        body: request.body ? new Uint8Array(await request.arrayBuffer()) : undefined,
        signal: AbortSignal.any([limit.signal, request.signal]),
      });
      return await toResponse(incoming, maxBytes);
    } catch (error) {
      request.signal.throwIfAborted();
      if (error instanceof OutboundError) throw error;
      throw new OutboundError(limit.signal.aborted ? 'timed out' : 'unreachable', error);
    } finally {
      clearTimeout(timer);
    }
  };

  /** Connects to the addresses that were checked, so that DNS cannot change in between. */
  async send(request: Omit<PinnedRequest, 'addresses'>): Promise<IncomingMessage> {
    const network = this.#network ?? (await import('./network.js')).network;
    const addresses = await checkedAddresses(request.url.href, this.#reach, network.resolve);
    if (!addresses) throw new OutboundError('address not allowed');
    request.signal.throwIfAborted();
    return network.send({ ...request, addresses });
  }
}

async function toResponse(incoming: IncomingMessage, maxBytes: number): Promise<Response> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of incoming as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new OutboundError('reply too large');
    chunks.push(chunk);
  }
  const status = incoming.statusCode!;
  const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  const body = BODILESS_STATUSES.has(status) ? null : Buffer.concat(chunks);
  return new Response(body, { status, headers });
}
