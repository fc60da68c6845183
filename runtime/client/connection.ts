import type { ToolDefinition } from '../definition.js';

/** Gives a tool's reply, not yet validated, or throws a `ToolCallError` or `TransportError`. */
export type Connection = (
  tool: Pick<ToolDefinition, 'name' | 'response'>,
  request: unknown,
  signal: AbortSignal | undefined,
) => Promise<unknown>;
