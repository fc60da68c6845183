import type { ClientTool } from './types.js';

export type CalledTool = Pick<ClientTool, 'name'> & Partial<Pick<ClientTool, 'response'>>;

/** One way to reach an agent. */
export interface Connection {
  /** One attempt. Gives the reply, not yet validated, or throws a `CallError`. */
  call(tool: CalledTool, request: unknown, signal: AbortSignal | undefined): Promise<unknown>;
  close?(): Promise<void>;
}

export interface TransportSettings {
  protocolVersion?: string;
  timeoutMs: number;
}

/** A connection over HTTP, before its time limit is added. */
export interface Transport extends Connection {
  call(tool: CalledTool, request: unknown, signal: AbortSignal): Promise<unknown>;
}
