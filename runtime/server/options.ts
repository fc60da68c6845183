import type { IncomingHttpHeaders } from 'node:http';
import type { Logger } from 'pino';
import type { Caller, DispatchEnvironment } from '../dispatch/types.js';
import type { Notification } from '../rpc/exchange.js';

export interface Credentials {
  /** What follows `Bearer` in the `Authorization` header. */
  token: string | undefined;
  headers: IncomingHttpHeaders;
  method: string;
  /** The address that the client called, under `PUBLIC_URL`, with its query. */
  url: string;
  /**
   * The body as it was sent, for checking a signature. Check what you can before you call this:
   * until the caller is named, the upload counts against the small share of its address.
   */
  body: () => Promise<Uint8Array>;
}

/**
 * Names the caller of an HTTP request. `undefined` refuses a request that has an `Authorization`
 * header, and leaves one without it anonymous.
 */
export type Authenticate = (
  credentials: Credentials,
) => Caller | undefined | Promise<Caller | undefined>;

export type { Notification };

export interface TransportOptions {
  /**
   * Shown in MCP's `serverInfo` and in the A2A agent card, as are `version` and `description`.
   * The name and version default to those in the project's `package.json`.
   */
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
  /** More lines for the start to print, by label: `{ 'Ad server': 'simulated' }`. No secrets. */
  banner?: Readonly<Record<string, string>>;
  /**
   * Keeps the server to this machine, as having no authentication does. The text gives the reason
   * and the remedy, and is shown when the server refuses to start or to answer.
   */
  loopbackOnly?: string;
  /** Public JSON documents, by file name under `/.well-known/`. `undefined` gives 404. */
  wellKnown?: Readonly<
    Record<
      string,
      (site: { publicUrl: string }) => object | undefined | Promise<object | undefined>
    >
  >;
  /** Started with `--dev`, once the server listens, and closed before it: a staff console, say. */
  besideDev?: () => Promise<{ close(): Promise<void> } | undefined>;
  /** The largest request. Default: 4 MiB. */
  maxBodyBytes?: number;
  /** The largest request without credentials. Default: 64 KiB. */
  maxAnonymousBodyBytes?: number;
  /** How many requests one caller may have open at once. Default: 256. */
  maxCallsInFlight?: number;
  /** The deepest nesting of a request, counting its JSON-RPC envelope. Default: 64. */
  maxDepth?: number;
  /** How long `close()` waits for running calls. Default: 25 seconds. */
  drainTimeoutMs?: number;
}
