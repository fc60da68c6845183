import type { IncomingHttpHeaders } from 'node:http';
import type { Logger } from 'pino';
import type { Call, Caller, Dispatcher, Outcome } from '../dispatch/types.js';

/** Raw bytes, a value that the host app has already parsed, or a body over the limit. */
export type Body = Uint8Array | { parsed: unknown } | 'too-large';

/** An HTTP request, whichever server or framework received it. */
export interface Incoming {
  method: string;
  /** The prefix that the server is mounted under, which `path` leaves out. */
  prefix: string;
  path: string;
  headers: IncomingHttpHeaders;
  /** The address of the other end of the connection, where known. */
  peer: string | undefined;
  body(maxBytes: number): Promise<Body>;
  onCancel: NonNullable<Call['onCancel']>;
}

/** JSON, unless `headers` says otherwise. */
export interface Reply {
  status: number;
  headers?: Record<string, string>;
  /** A body in parts can hold bytes that many replies share, without copying them. */
  body?: string | (string | Buffer)[];
}

export function bodyText({ body = '' }: Reply): string {
  return typeof body === 'string' ? body : body.join('');
}

/** Who sent a JSON-RPC message, and how. */
export interface Sender {
  caller: Caller | undefined;
  headers: IncomingHttpHeaders;
  onCancel?: Call['onCancel'];
}

export interface Notification {
  method: string;
  params: unknown;
  caller: Caller | undefined;
}

export interface RpcSettings {
  identity: { name: string; version: string };
  description: string | undefined;
  maxBodyBytes: number;
  maxDepth: number;
}

/** What the protocol endpoints are built on. */
export interface Backend {
  settings: RpcSettings;
  log: Logger;
  dispatcher: Omit<Dispatcher, 'call'>;
  /** The dispatcher's `call`, counted and timed. */
  call(call: Call): Promise<Outcome>;
  onNotification: ((notification: Notification) => unknown) | undefined;
}

/** Answers one parsed JSON-RPC body. */
export type Endpoint = (message: unknown, sender: Sender) => Reply | Promise<Reply>;
