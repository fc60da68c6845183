import type { Caller } from '../dispatch/types.js';
import type { Server } from '../server/server.js';
import type { createRequestSigner, RequestSignerOptions } from '../signing/sign.js';

export type Signer = ReturnType<typeof createRequestSigner>;

/** Gives the bearer token. `refused` is one that the agent has just turned down. */
export type Tokens = (refused?: string) => Promise<string | undefined>;

/** What proves who is calling, by a secret. A browser must hold none, so it has none of this. */
export type Secrets = (options: HttpOptions, release: string) => { sign?: Signer; tokens?: Tokens };

/** OAuth's grant for a program that acts for itself. */
export interface ClientCredentials {
  /** Your authorization server. It is never taken from the seller, which would then get your secret. */
  issuer: string;
  clientId: string;
  clientSecret: string;
  scope?: string;
  /** What the token is for. Default: `url`. */
  resource?: string;
}

interface CommonOptions {
  /** Refuse to send a request that is invalid or has an undeclared field. Default: on over HTTP. */
  checkRequests?: boolean;
  /** How often a transient failure is tried again. Default: 5 over HTTP, 0 in process. */
  retries?: number;
  /** No retry starts later than this after the call began. Default 120,000. */
  maxRetryMs?: number;
}

export interface HttpOptions extends CommonOptions {
  /** The agent's endpoint, such as `https://agent.example.com/mcp`. */
  url: string | URL;
  /** Default: `a2a` if the URL ends in `/a2a`, and otherwise `mcp`. */
  protocol?: 'mcp' | 'a2a';
  /** A revision of MCP, or A2A's `1.0` or `0.3`. Default: the newest that the agent has. */
  protocolVersion?: string;
  /** Sent as `Authorization: Bearer`. A function is asked before each request, and after a 401. */
  token?: string | (() => string | Promise<string>);
  clientCredentials?: ClientCredentials;
  headers?: Record<string, string>;
  /** How long one attempt may take. Default 60,000. */
  timeoutMs?: number;
  /** Signs every request by AdCP's profile of RFC 9421. */
  signing?: Omit<RequestSignerOptions, 'release'>;
  /** Default 64 MiB. */
  maxReplyBytes?: number;
  /** Used in place of the global one, say to go through a proxy. */
  fetch?: (url: URL, init: RequestInit) => Promise<Response>;
}

export interface InProcessOptions extends CommonOptions {
  server: Pick<Server, 'call'>;
  /** Default: `{ id: 'local' }`. `null` calls without credentials. */
  caller?: Caller | null;
}

export type ClientOptions = HttpOptions | InProcessOptions;

export interface CallOptions {
  signal?: AbortSignal;
}

export interface WaitOptions extends CallOptions {
  /** Polls start often, and slow down to one in this time. Default 30,000. */
  maxPollMs?: number;
}
