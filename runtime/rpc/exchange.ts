import type { IncomingHttpHeaders } from 'node:http';
import type { Logger } from 'pino';
import type { JsonLimits } from '../dispatch/json-survey.js';
import type { Call, Caller, Dispatcher, Outcome } from '../dispatch/types.js';
import { restoreNumbers } from '../long-numbers.js';

/** Raw bytes, a value that the host app has already parsed, or a body that was not admitted. */
export type Body = Uint8Array | { parsed: unknown } | 'too-large';

/** An HTTP request, whichever server or framework received it. */
export interface Incoming {
  method: string;
  /** The prefix that the server is mounted under, which `target` and `path` leave out. */
  prefix: string;
  /** The path and query as they were sent. */
  target: string;
  path: string;
  headers: IncomingHttpHeaders;
  /** The address of the other end of the connection, where known. */
  peer: string | undefined;
  /** Reads the body for as long as `admit` accepts its size, as stated or as read so far. */
  body(admit: (bytes: number) => boolean): Promise<Body>;
  onCancel: NonNullable<Call['onCancel']>;
  /** Registers what to do once the reply has left memory, or can no longer be sent. */
  onSent(listener: () => void): void;
}

/** Drops the query and a trailing slash. */
export function pathOf(target: string): string {
  const end = target.indexOf('?');
  const path = end < 0 ? target : target.slice(0, end);
  return path.endsWith('/') ? path.slice(0, -1) : path;
}

export type Part = string | Uint8Array;

/** JSON, unless `headers` says otherwise. */
export interface Reply {
  status: number;
  headers?: Record<string, string>;
  /** A body in parts can hold bytes that many replies share, without copying them. */
  body?: string | Part[];
}

export function isReply(value: unknown): value is Reply {
  return typeof value === 'object' && value !== null && 'status' in value;
}

export function partsOf({ body = [] }: Reply): Part[] {
  return typeof body === 'string' ? [body] : body;
}

export function textOf(parts: Part[]): string {
  const utf8 = new TextDecoder();
  return parts.map((part) => (typeof part === 'string' ? part : utf8.decode(part))).join('');
}

export function bodyText(reply: Reply): string {
  return typeof reply.body === 'string' ? reply.body : textOf(partsOf(reply));
}

/** Counts a character as a byte, which is near enough for limits and costs nothing. */
export function roughSize(reply: Reply): number {
  return partsOf(reply).reduce((sum, part) => sum + part.length, 0);
}

export function withNumbersRestored(reply: Reply): Reply {
  if (reply.body === undefined) return reply;
  const restore = (part: Part) => (typeof part === 'string' ? restoreNumbers(part) : part);
  return { ...reply, body: partsOf(reply).map(restore) };
}

/** Who sent a JSON-RPC message, and how. */
export interface Sender extends Pick<Call, 'address' | 'onCancel' | 'hasLongNumbers'> {
  caller: Caller | undefined;
  headers: IncomingHttpHeaders;
  /** The path and query, over HTTP. */
  target?: string;
}

export function callFrom(sender: Sender, tool: string, input: unknown): Call {
  const { caller, address, onCancel, hasLongNumbers } = sender;
  return { tool, input, caller, address, onCancel, hasLongNumbers };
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
  jsonLimits: JsonLimits;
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

/** What the server says of itself, and then of the order of calls. */
export function introductionOf({ settings, dispatcher }: Backend): string | undefined {
  return [settings.description, dispatcher.instructions].filter(Boolean).join('\n\n') || undefined;
}
