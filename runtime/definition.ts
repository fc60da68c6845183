import type { FieldTable } from './fields/index.js';
import type { Issue } from './validation/issue.js';
import type { WireSchema } from './wire-schema.js';

export type Recovery = 'terminal' | 'correctable' | 'transient';

export interface MessageDefinition<Message> {
  is: (value: unknown) => value is Message;
  validate: (value: unknown) => Issue[];
  /** The complete schema. `tools/list` shows it whole or abridged. */
  schema: WireSchema;
}

/** What a host may assume when it decides whether to ask its user before a call. */
export interface ToolHints {
  readOnly?: boolean;
  /** Repeating a call with the same arguments has no further effect. */
  idempotent?: boolean;
  /** A call may change or remove something, rather than only add. */
  destructive?: boolean;
}

/** What a generated tool module says about its tool. */
export interface ToolDefinition<Request = unknown, Response = unknown> {
  name: string;
  description?: string;
  /** What the tree's manifest says. */
  hints?: ToolHints;
  request: MessageDefinition<Request> & {
    fields?: FieldTable;
    /** AdCP: the request's account in the names that the runtime reads, if the spec has others. */
    accountIn?: (request: Record<string, unknown>) => unknown;
  };
  response: MessageDefinition<Response> & {
    fields: FieldTable;
    /** Puts a task's result or a webhook that was written for another version into this one. */
    fit?: (reply: unknown) => unknown;
  };
  adcp?: {
    protocol?: string;
    mutating: boolean;
    requiresIdempotencyKey: boolean;
    /** The envelope fields that this tool's replies can carry. */
    envelope: readonly ('status' | 'context' | 'adcp_version' | 'replayed')[];
  };
}

/** What the outbound guard needs to know of a tool, or of anything else that is sent. */
export interface Guarded extends Pick<ToolDefinition, 'name' | 'adcp'> {
  response: Pick<ToolDefinition['response'], 'validate' | 'fields' | 'fit'>;
}

export interface WebhookDefinition extends Guarded {
  required: readonly string[];
  /** The values of `notification_type` or `event` that name it. */
  tags: readonly string[];
}

/** What the generated `webhooks.ts` says. */
export interface WebhookDefinitions {
  payloads: readonly WebhookDefinition[];
  /** By `task_type`. */
  results: Readonly<Record<string, () => Promise<Guarded>>>;
}

/** What a handler file exports. */
export interface Handler {
  readonly definition: ToolDefinition;
  readonly isStub: boolean;
  readonly run: (request: never, context: never) => unknown;
}

/** What the generated `spec.ts` says about an AdCP release. */
export interface AdcpSpec {
  /** The full version: `3.1.18`. */
  version: string;
  errorCodes: Readonly<Record<string, Recovery>>;
  /** By snake_case id. */
  specialisms: Readonly<Record<string, { protocol: string; requiredTools: readonly string[] }>>;
  validateError?: (error: unknown) => Issue[];
  webhooks?: () => Promise<WebhookDefinitions>;
}
