export type { AdcpSpec, Recovery, ToolDefinition } from './definition.js';
export type { Caller } from './dispatch/types.js';
export { exact, type AdcpReply } from './exact.js';
export type { FieldTable } from './fields/index.js';
export { createAdcpServer, createToolServer } from './server/create.js';
export type { AdcpServerOptions, ServerOptions } from './server/create.js';
export type { Authenticate, Credentials, Notification } from './server/options.js';
export type { Server } from './server/server.js';
export { wireSchema } from './wire-schema.js';
