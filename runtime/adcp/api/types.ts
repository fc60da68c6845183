import type { EarlierRelease } from '../../bridges/types.js';
import type { Buyers, WaitingSubject } from '../../buyers/types.js';
import type { AdcpSpec, ToolDefinition } from '../../definition.js';
import type { HandlerContext, Services } from '../../dispatch/context.js';
import type { ToolError } from '../../dispatch/error.js';
import type { DispatchOptions, ServerDefinition } from '../../dispatch/options.js';
import type { Caller } from '../../dispatch/types.js';
import type { AdcpReply, Exact, Given, Hinted, Loose } from '../../exact.js';
import type { Outbound } from '../../outbound/types.js';
import type { DeliveryOf, JobOf, Outbox, OutboxPayloads } from '../../outbox/types.js';
import type { Database, Dialect, Migrations } from '../../store/types.js';
import type { PushTarget, Webhooks } from '../../webhooks/types.js';
import type { RequestSigningOptions } from './request-signing.js';

/**
 * An account that the caller may use. Add the seller's own fields once:
 * `declare module 'adcp-codegen/runtime' { interface Account { status: AccountStatus } }`.
 */
export interface Account {
  id: string;
  sandbox: boolean;
}

/** A request's `account`: either `account_id`, or `brand` and `operator`. */
export interface AccountReference {
  account_id?: string;
  brand?: { domain: string; brand_id?: string };
  operator?: string;
  sandbox?: boolean;
}

export interface TaskKey {
  callerId: string;
  taskId: string;
}

/** Each method joins the transaction that it is called in, and queues the task's webhook. */
export interface Tasks {
  /**
   * Throws REFERENCE_NOT_FOUND for an unknown task, INVALID_STATE for one that has ended, and
   * CONFIGURATION_ERROR if `result` is not a valid reply of `tool`.
   */
  complete<Response, Reply extends Loose = never>(
    this: Exact<Reply, AdcpReply<Response>>,
    key: TaskKey,
    tool: ToolDefinition<unknown, Response>,
    result: Hinted<Reply, AdcpReply<Given<Response>>>,
  ): Promise<void>;
  /** Ends the task with an error. The default status is `failed`. */
  fail(key: TaskKey, error: ToolError, status?: 'failed' | 'rejected' | 'canceled'): Promise<void>;
}

/** The durable state, as handlers and operators' commands see it. */
export interface SellerState {
  /** Inside a transaction's callback, its queries join that transaction. */
  readonly db: Database;
  readonly dialect: Dialect;
  readonly buyers: Buyers;
  readonly tasks: Tasks;
  readonly webhooks: Webhooks;
  readonly outbox: Outbox;
  readonly outbound: Outbound;
  /** Rolls back if `work` throws. Keep slow calls outside: SQLite has one writer at a time. */
  readonly transaction: <Result>(work: (db: Database) => Promise<Result>) => Promise<Result>;
}

/** What the functions of an outbox kind get, beside the call's own members. */
export interface OutboxContext extends SellerState, Pick<HandlerContext, 'log' | 'services'> {}

export type Delivery<Payload> = DeliveryOf<Payload, OutboxContext>;
export type Job<Payload> = JobOf<Payload, OutboxContext>;
export type OutboxKinds = {
  [Kind in keyof OutboxPayloads]?: Delivery<OutboxPayloads[Kind]> | Job<OutboxPayloads[Kind]>;
};

export interface SubmitOptions {
  /** Tells the buyer what the task waits for. */
  message?: string;
  /** Default: a random one. */
  taskId?: string;
}

export interface Submitted {
  status: 'submitted';
  task_id: string;
  message?: string;
}

export interface AdcpContext<Request = unknown, Reply = object>
  extends HandlerContext, SellerState {
  readonly tool: string;
  /** The request as the buyer sent it, in its own release: for checking a signature over it. */
  readonly sent: Readonly<Record<string, unknown>>;
  /** The request's `account`, resolved and checked for this caller. */
  readonly account: Request extends { account: object } ? Account : Account | undefined;
  /**
   * The release in which the buyer is served, such as `3.0`. Handlers read and write the newest
   * whatever it is. Store it as the `release` of a webhook's target.
   */
  readonly release: string;
  /**
   * The same on every retry of this request, and unique to it. Pass it to other systems in place
   * of the buyer's `idempotency_key`.
   */
  readonly downstreamKey: string;
  /** The request's `push_notification_config`. Store it to call `webhooks.notify` later. */
  readonly pushTarget: PushTarget | undefined;
  /**
   * A transaction whose result is the call's reply: the handler's rows, the reply kept for
   * retries and a submitted task are stored together or not at all. Return what it returns.
   */
  readonly commit: <const Result extends Reply | object>(
    work: (db: Database) => Promise<Result>,
  ) => Promise<Result>;
  /** Makes the reply that turns this call into a task. The task exists once that is the reply. */
  readonly submit: (options?: SubmitOptions) => Submitted;
}

export interface ScenarioContext extends HandlerContext, SellerState {
  /** A sandbox account, or `undefined` if the request names none that exists. */
  readonly account: Account | undefined;
  readonly accountReference: AccountReference;
}

/** Returns the reply's fields beside `success: true`, or throws a `ControllerError`. */
export type Scenario = (
  params: Record<string, unknown>,
  context: ScenarioContext,
) => Promise<Record<string, unknown>>;

export interface AccountContext extends HandlerContext, SellerState {
  readonly tool: string;
}

export interface AdcpServerDefinition extends ServerDefinition {
  spec: AdcpSpec;
  /** The earlier releases that are served too. */
  earlier?: readonly EarlierRelease[];
}

export interface StateOptions {
  /** The seller's own tables. */
  migrations?: Migrations;
}

export interface AdcpOptions extends Omit<DispatchOptions, 'services'>, StateOptions {
  /** What handlers get as `context.services`. A function is called once, after the migrations. */
  services?: Services | ((state: SellerState) => Services | Promise<Services>);
  /** How each kind of entry that handlers put in the outbox is sent or run. */
  outbox?: OutboxKinds;
  /** Bounds on what a request may hold, beyond its schema. */
  requestLimits?: { maxOpaqueBytes?: number; maxUrlLength?: number; maxListLength?: number };
  /** Verifies buyers' RFC 9421 signatures. */
  requestSigning?: RequestSigningOptions;
  /** In kebab or snake case. The server does not start until their tools are implemented. */
  specialisms?: readonly string[];
  /** The business fields of `get_adcp_capabilities`, checked against the schema at boot. */
  capabilities?: object;
  /**
   * Which release serves a request that has `adcp_major_version` and no `adcp_version`. Default:
   * the oldest in which it is valid, since buyers on 3.0 can send nothing else.
   */
  majorOnlyRelease?: 'oldest' | 'newest';
  /** Finds the account if this caller may use it. `undefined` gives ACCOUNT_NOT_FOUND. */
  resolveAccount?: (
    reference: AccountReference,
    context: AccountContext,
  ) => Account | undefined | Promise<Account | undefined>;
  /** Runs once for each OAuth user who is no buyer yet, in the transaction that lists them. */
  onWaitingSubject?: (waiting: WaitingSubject, state: SellerState) => Promise<unknown>;
  /** Served by `comply_test_controller` when `ADCP_SANDBOX=1`. */
  testController?: {
    scenarios: Readonly<Record<string, Scenario>>;
    /** Whether this caller may use the controller at all. Default: every caller. */
    allows?: (caller: Caller) => boolean;
  };
  idempotency?: {
    /** How long replies are kept for retries: 3,600 to 604,800. Default 86,400. */
    replayTtlSeconds?: number;
    /** New keys a second for each caller and account. Defaults: 60 and 300. */
    writesPerSecond?: number;
    readsPerSecond?: number;
  };
}
