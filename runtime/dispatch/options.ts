import type { GuideOption } from '../advertise/guide.js';
import type { Handler, ToolDefinition } from '../definition.js';
import type { Services } from './context.js';

/** What a generated `server.ts` passes to the runtime. */
export interface ServerDefinition {
  /** Tools that have no handler file. */
  /** With `[]`, a literal is typed as a tuple, and the compiler does not compare its tools. */
  tools: readonly ToolDefinition[] | [];
  /** By the handler file's path, which the boot check reports. */
  handlers: Readonly<Record<string, Handler>>;
}

export interface DispatchOptions {
  /** What handlers get as `context.services`. */
  services?: Services;
  /** What models are told: the order of calls, and what each tool and field is for. */
  guide?: GuideOption;
  /** Tools that may be called without credentials. */
  anonymous?: readonly string[];
  /** Calls a second for each caller; 0 lifts the limit. `ADCP_RATE_LIMIT` wins. Default 1,000. */
  rateLimit?: number;
  /** How long a handler may take. Default 30,000. */
  handlerTimeoutMs?: number;
}
