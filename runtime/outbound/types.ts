export interface OutboundInit extends RequestInit {
  /** For the whole call, from the look-up to the last byte. Default 10,000. */
  timeoutMs?: number;
  /** The largest reply body. Default 5,000,000. */
  maxBytes?: number;
}

/** Calls to an address that a buyer gave. */
export interface Outbound {
  /**
   * Like `fetch`, but only to addresses that the filter allows, within a time and a size. A
   * redirect is returned and not followed. Throws an `OutboundError` if there is no whole reply.
   */
  readonly fetch: (url: string | URL | Request, init?: OutboundInit) => Promise<Response>;
  /** Why this URL would not be called, judged without DNS, or `undefined`. */
  readonly refusal: (url: string) => string | undefined;
}

/** Log it, but do not show it to the buyer: the way in which a call fails maps the network. */
export class OutboundError extends Error {
  override name = 'OutboundError';
  readonly reason: 'address not allowed' | 'timed out' | 'reply too large' | 'unreachable';

  constructor(reason: OutboundError['reason'], cause?: unknown) {
    super(`The outbound call failed: ${reason}.`, { cause });
    this.reason = reason;
  }
}
