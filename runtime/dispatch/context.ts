import type { Logger } from 'pino';
import type { Caller } from './types.js';

/**
 * The application's own objects, such as an ad server client. Declare them once:
 * `declare module 'adcp-codegen/runtime' { interface Services { adServer: AdServer } }`.
 */
export interface Services {}

/** The second argument of every handler. */
export interface HandlerContext {
  /** Its `id` is empty only in a tool listed in the `anonymous` option, without credentials. */
  readonly caller: Caller;
  /** Adds the tool and the caller to each line. */
  readonly log: Logger;
  /** Aborts when the handler's time is up, or the caller cancels or goes away. */
  readonly signal: AbortSignal;
  readonly services: Services;
  /** The address that callers use, with no slash at its end. */
  readonly publicUrl: string;
}
