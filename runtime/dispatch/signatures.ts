import type { HttpMessage } from '../signing/profile.js';
import type { Caller } from './types.js';

/** Checks HTTP requests' signatures. Both steps throw a `SignatureError`, to be answered with 401. */
export interface SignatureCheck {
  /** Before the body is read. `caller` is whom the request's other credentials name, if anyone. */
  begin(head: HttpMessage, caller: Caller | undefined): Promise<SignedRequest>;
  /** The agent whose keys the seller takes for this caller's. */
  agentUrlOf(callerId: string): string | undefined;
}

export interface SignedRequest {
  /** The signer, or else the caller that was given. */
  caller: Caller | undefined;
  /** Before the message is acted on. `body` is asked for only if the request is signed. */
  finish(body: () => Uint8Array, message: unknown): Promise<void>;
}
