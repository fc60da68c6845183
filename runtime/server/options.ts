import type { IncomingHttpHeaders } from 'node:http';
import type { Logger } from 'pino';
import type { Caller, DispatchEnvironment } from '../dispatch/types.js';

export interface Credentials {
  /** What follows `Bearer` in the `Authorization` header. */
  token: string | undefined;
  headers: IncomingHttpHeaders;
}

/**
 * Names the caller of an HTTP request. `undefined` refuses a request that has an `Authorization`
 * header, and leaves one without it anonymous.
 */
export type Authenticate = (
  credentials: Credentials,
) => Caller | undefined | Promise<Caller | undefined>;

export interface Notification {
  method: string;
  params: unknown;
  caller: Caller | undefined;
}

export interface TransportOptions {
  /** Shown in MCP's `serverInfo` and in the A2A agent card, as are `version` and `description`. */
  name?: string;
  version?: string;
  description?: string;
  mode?: DispatchEnvironment['mode'];
  /** Read in place of `process.env`. */
  env?: DispatchEnvironment['env'];
  /** Used in place of the `ADCP_API_KEYS` check. */
  authenticate?: Authenticate;
  /** Runs for each JSON-RPC notification. The sender does not wait for it; a failure is logged. */
  onNotification?: (notification: Notification) => unknown;
  logger?: Logger;
  /** The largest request. Default: 4 MiB. */
  maxBodyBytes?: number;
  /** The deepest nesting of a request, counting its JSON-RPC envelope. Default: 64. */
  maxDepth?: number;
  /** How long `close()` waits for running calls. Default: 25 seconds. */
  drainTimeoutMs?: number;
}
