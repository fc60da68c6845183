import type { Shares } from '../shares.js';

/** A request or reply of up to this size is bounded by the number of calls alone. */
export const SMALL_BYTES = 64 * 1024;

/** Replies cannot be refused before they are made, so they may go this many times over the limit. */
const REPLY_LEEWAY = 4;

/** One request's part of its client's shares, from its headers until its reply has been sent. */
export interface InFlight {
  /** Whether there is room for a request of this size. */
  holdRequest(size: number): boolean;
  /** Whether there is room for the reply, which a client that does not read would leave in memory. */
  holdReply(size: number): boolean;
  leave(): void;
}

/** Lets in one more request, if the client has room. */
export function enter(
  { calls, bytes }: Record<'calls' | 'bytes', Shares>,
  client: string,
): InFlight | undefined {
  if (bytes.heldBy(client) > bytes.each || !calls.take(client)) return undefined;
  let held = 0;
  /** Holds `size` in place of what the request held before, if the client has room without that. */
  const hold = (size: number, hasRoom: () => boolean) => {
    bytes.add(client, -held);
    held = hasRoom() ? size : 0;
    bytes.add(client, held);
    return held === size;
  };
  return {
    holdRequest: (size) =>
      size <= Math.max(SMALL_BYTES, held) || hold(size, () => bytes.hasRoom(client, size)),
    holdReply: (size) => hold(size, () => bytes.heldBy(client) <= bytes.each * REPLY_LEEWAY),
    leave() {
      bytes.add(client, -held);
      calls.add(client, -1);
    },
  };
}
