import type { Guide } from '../advertise/guide.js';
import type { Recovery } from '../definition.js';

/** Why a request was turned away before it reached a tool. */
export interface Refusal {
  code: 'AUTH_MISSING' | 'AUTH_INVALID' | 'RATE_LIMITED' | 'SERVICE_UNAVAILABLE';
  message: string;
  recovery: Recovery;
  /** In seconds. */
  retryAfter?: number;
}

type Input = Record<string, unknown>;

/** What a protocol that is built on MCP and A2A, such as AdCP, asks of those transports. */
export interface Profile {
  /** For the agent card of a server that gives no description. */
  description: string;
  /** What holds for every server of the protocol that serves these tools. */
  guide?: (served: readonly string[]) => Guide;
  /** The tag of each skill in the agent card. */
  skillTag: string;
  /** Gives a refusal the protocol's own JSON-RPC code and data. */
  rpcErrorFor?(refusal: Refusal): { code: number; data: unknown };
  /** An A2A extension under which a message's data part must be exactly `{ skill, input }`. */
  a2aExtension?: { uri: string; description: string };
  /**
   * For a protocol whose A2A 0.3 clients put their webhook in A2A's own setting, and name their
   * last task in each message. Without it, a message that does either is refused.
   */
  withA2aWebhook?: (input: Input, webhook: unknown) => Input;
}

export const plainProfile: Profile = { description: 'A tool server', skillTag: 'tool' };
