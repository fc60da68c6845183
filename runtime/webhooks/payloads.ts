// The types of what is sent. `adcp/protocol/webhook-guard.ts` applies the same rules at run time.
import type { Otherwise, RequiredKey } from '../exact/parts.js';

/** The spec's webhook bodies, by name. The generated `webhooks.ts` fills this in. */
export interface WebhookPayloads {}

/** The `result` of each `task_type`. The generated `webhooks.ts` fills this in. */
export interface WebhookResults {}

type SpecPayload = WebhookPayloads[keyof WebhookPayloads];

/** The runtime adds the key. */
type Unkeyed<Payload> = Payload extends unknown
  ? { [Key in keyof Payload as Exclude<Key, 'idempotency_key'>]: Payload[Key] } & {
      idempotency_key?: string;
    }
  : never;

/** The spec's webhook that `Value` is meant as. If there is none, it is the seller's own. */
export type PayloadFor<Value> = [Value] extends [never]
  ? Otherwise<Unkeyed<SpecPayload>, object>
  : string extends keyof Value
    ? Value
    : Otherwise<Unkeyed<Otherwise<Tagged<Value>, NearlyWhole<Value>>>, Value & object>;

type TagOf<Value, Key = 'notification_type' | 'event'> = Key extends keyof Value
  ? Extract<Value[Key], string>
  : never;

type Tagged<Value, Payload = SpecPayload> = Payload extends unknown
  ? [TagOf<Value>] extends [never]
    ? never
    : [TagOf<Value>] extends [TagOf<Payload>]
      ? Payload
      : never
  : never;

type NearlyWhole<Value, Payload = SpecPayload> = Payload extends unknown
  ? true extends IsSeveral<Exclude<RequiredKey<Payload>, keyof Value | 'idempotency_key'>>
    ? never
    : Payload
  : never;

type IsSeveral<Keys, All = Keys> = Keys extends unknown
  ? [All] extends [Keys]
    ? false
    : true
  : never;

export interface EventOf<TaskType, Status, Result> {
  /** A tool's name, or `media_buy_delivery` for a report. */
  task_type: TaskType;
  /** Default: `completed`. */
  status?: Status;
  /** Default: a new one. */
  task_id?: string;
  protocol?: string;
  /** The same for each webhook about one event, so that a buyer can tell a repeat. */
  notification_id?: string;
  message?: string;
  result?: Result;
}

type Envelope = Extract<SpecPayload, { task_type: string }>;
type EndStatus = 'completed' | 'failed' | 'rejected' | 'canceled';
type InterimStatus = 'submitted' | 'working' | 'input-required' | 'auth-required';

interface InterimEvent extends EventOf<
  keyof WebhookResults,
  InterimStatus,
  Envelope['result' & keyof Envelope]
> {
  status: InterimStatus;
}

/** What happened, for AdCP's webhook envelope. */
export type PushEvent =
  | {
      [Type in keyof WebhookResults]: EventOf<Type, EndStatus, WebhookResults[Type]>;
    }[keyof WebhookResults]
  | InterimEvent;
