// The public API. What only generated code and the core need is in internal.ts.

export type { AdcpServerOptions, ServerOptions } from './server/create.js';
export type { Authenticate, Credentials, Notification } from './server/options.js';
export type { Server } from './server/server.js';
export type { RequestSigningOptions } from './adcp/api/request-signing.js';
export type { Guide, ToolGuide } from './advertise/guide.js';
export type { Buyer, Buyers, WaitingSubject } from './buyers/types.js';

export type { AdcpTool, Tool } from './tool.js';
export type { Handler } from './definition.js';
export type { Caller } from './dispatch/types.js';
export type { HandlerContext, Services } from './dispatch/context.js';
export type { Account, AccountContext, AccountReference, AdcpContext } from './adcp/api/types.js';
export type { Scenario, ScenarioContext, Submitted, TaskKey, Tasks } from './adcp/api/types.js';
export { exact } from './exact.js';
export { AdcpError, type AdcpErrorCode, ControllerError } from './adcp/api/error.js';
export { ToolError, type ErrorOptions } from './dispatch/error.js';
export { refuseUnsupported, unsupportedFields } from './adcp/api/field-list.js';
export type { FieldList, Treatment } from './adcp/api/field-list.js';
export { paginate, paginateQuery, type Page } from './adcp/api/pagination.js';
export type { At, Decision } from './bridges/types.js';

export { openSellerState } from './adcp/state/operator.js';
export type { SellerState } from './adcp/api/types.js';
export { postgresClient, type PostgresClient } from './store/postgres-client.js';
export type { Database, Dialect, Migrations, Tables } from './store/types.js';

export type { Delivery, Job, OutboxContext, OutboxKinds } from './adcp/api/types.js';
export { OutboxRefusal, OutboxRetry } from './outbox/types.js';
export type { JobCall, Outbox, OutboxCall, OutboxEntry, OutboxPayloads } from './outbox/types.js';
export { OutboundError, type Outbound, type OutboundInit } from './outbound/types.js';
export type { PushTarget, Webhooks, WebhookTarget } from './webhooks/types.js';
export type { PushEvent } from './webhooks/payloads.js';
