export interface Load {
  calls: number;
  bytes: number;
}

/** A request or reply of up to this size is bounded by the number of calls alone. */
export const smallBytes = 64 * 1024;

/** Replies cannot be refused before they are made, so they may go this many times over the limit. */
const replyLeeway = 4;

/** What each client of one kind, and all of them together, have in flight. */
export class Shares {
  readonly maxEach: Load;
  readonly maxTotal: Load;
  readonly total: Load = { calls: 0, bytes: 0 };
  readonly loads = new Map<string, Load>();

  constructor(maxEach: Load, maxTotal: Load) {
    this.maxEach = maxEach;
    this.maxTotal = maxTotal;
  }

  /** A place for one more request, if the client has room. It must be given up with `leave`. */
  enter(client: string): Place | undefined {
    const load = this.loads.get(client) ?? { calls: 0, bytes: 0 };
    const { maxEach, maxTotal, total } = this;
    if (load.calls >= maxEach.calls || load.bytes > maxEach.bytes) return undefined;
    if (total.calls >= maxTotal.calls) return undefined;
    this.loads.set(client, load);
    load.calls++;
    total.calls++;
    return new Place(this, client, load);
  }
}

/** One request's part of its client's share, from its headers until its reply has been sent. */
export class Place {
  readonly #shares: Shares;
  readonly #client: string;
  readonly #load: Load;
  #bytes = 0;

  constructor(shares: Shares, client: string, load: Load) {
    this.#shares = shares;
    this.#client = client;
    this.#load = load;
  }

  /** Whether there is room for a request of this size. */
  holdRequest(bytes: number): boolean {
    if (bytes <= smallBytes || bytes <= this.#bytes) return true;
    const { maxEach, maxTotal, total } = this.#shares;
    const more = bytes - this.#bytes;
    if (this.#load.bytes + more > maxEach.bytes || total.bytes + more > maxTotal.bytes)
      return false;
    this.#resize(bytes);
    return true;
  }

  /** Whether there is room for the reply, which a client that does not read would leave in memory. */
  holdReply(bytes: number): boolean {
    this.#resize(0);
    if (this.#load.bytes > this.#shares.maxEach.bytes * replyLeeway) return false;
    this.#resize(bytes);
    return true;
  }

  leave(): void {
    this.#resize(0);
    this.#shares.total.calls--;
    if (--this.#load.calls === 0) this.#shares.loads.delete(this.#client);
  }

  #resize(bytes: number): void {
    this.#load.bytes += bytes - this.#bytes;
    this.#shares.total.bytes += bytes - this.#bytes;
    this.#bytes = bytes;
  }
}
