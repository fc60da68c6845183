import type { Exact, Hinted, Loose } from '../exact.js';
import type { PayloadFor, PushEvent } from './payloads.js';

/** Where a buyer wants webhooks: a `push_notification_config` or a notification config. */
export interface WebhookTarget {
  url: string;
  /** Selects the legacy Bearer or HMAC-SHA256 scheme in place of an RFC 9421 signature. */
  authentication?: { schemes: readonly string[]; credentials?: string };
  /** Whose share of the deliveries this takes. Default: the handler's caller, or else the host's. */
  caller?: string;
  /** The buyer's `context.release`. The payload's `result` is lowered to it. Default: the newest. */
  release?: string;
  /** Set for a target that came as A2A's own push config, whose receiver expects an A2A task. */
  asA2aTask?: boolean;
}

/** A target with all that its webhooks must echo. It is plain JSON, and holds the buyer's secrets. */
export interface PushTarget extends WebhookTarget {
  operation_id?: string;
  token?: string;
  /** The `context` of the request that gave the target. */
  context?: object;
}

/**
 * Each webhook is queued in the current transaction, so it exists exactly when its news does. A
 * payload that breaks its schema throws CONFIGURATION_ERROR.
 */
export interface Webhooks {
  /** Queues the payload as it is, adding an `idempotency_key` if it has none. */
  send<const Payload extends Loose = never>(
    this: Exact<Payload, PayloadFor<Payload>>,
    target: WebhookTarget,
    payload: Hinted<Payload, PayloadFor<Payload>>,
  ): Promise<void>;
  /** Queues the event in AdCP's envelope, with the target's `operation_id`, `token` and `context`. */
  notify<Event extends Loose = never>(
    this: Exact<Event, PushEvent>,
    target: PushTarget,
    event: Hinted<Event, PushEvent>,
  ): Promise<void>;
  /** Why nothing would be sent to this URL, judged without DNS, or `undefined`. */
  refusal(url: string): string | undefined;
}
