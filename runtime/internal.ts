// For generated code and the core, which are renewed with the package. Any release may change it.

export * from './index.js';
export { createAdcpServer, createToolServer } from './server/create.js';
export { defineAdcpTool, defineTool, type TypedHandler } from './tool.js';
export type { AdcpSpec, ToolDefinition, WebhookDefinitions } from './definition.js';
export type { AdcpOptions } from './adcp/api/types.js';
export type { ErrorCodes } from './adcp/api/error.js';
export type { FieldName } from './adcp/api/field-list.js';
export type { AdcpReply } from './exact.js';
export type { WebhookPayloads, WebhookResults } from './webhooks/payloads.js';
export type { Steps } from './bridges/steps.js';
export type { EarlierRelease, ToolFunctions } from './bridges/types.js';
export { type FieldTable, pruneUndeclared } from './fields/index.js';
export { wireSchema } from './wire-schema.js';
export { canonicalJson } from './adcp/protocol/digest.js';
export { isRecord } from './json.js';
