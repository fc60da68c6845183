import type { Logger } from 'pino';
import type { ToolGuide } from '../advertise/guide.js';
import type { ToolHints } from '../definition.js';
import type { Json, JsonObject } from '../json.js';
import type { WireSchema } from '../wire-schema.js';
import type { Encoded } from './encode.js';
import type { JsonLimits } from './json-survey.js';
import type { Profile } from './profile.js';
import type { SignatureCheck } from './signatures.js';

/** Who is calling. Everything that the runtime stores is scoped to `id`. */
export interface Caller {
  id: string;
  /** Its own address, if the seller knows it. A governance token must then have been issued to it. */
  agentUrl?: string;
}

export interface Call {
  tool: string;
  input: unknown;
  /** Absent when no credentials were sent. */
  caller?: Caller;
  /** Where a call without credentials came from. Each address has its own rate limit. */
  address?: string;
  /** Whether `input` may hold marked numbers. See `long-numbers.ts`. */
  hasLongNumbers?: boolean;
  /** The push config of an A2A message, which the profile has also put in `input`. */
  a2aWebhook?: unknown;
  /** Registers what to do if the caller cancels or goes away. */
  onCancel?: (cancel: () => void) => void;
  /** Fails a reply that has an undeclared field, whatever the server's mode. */
  strict?: boolean;
}

export interface Success {
  ok: true;
  value: unknown;
  /** `value` serialised. Transports splice it in, so a reply is serialised once. */
  readonly json: string;
  /** The same as bytes, where that is the quicker way to send it. */
  encode?(): Encoded;
  /** A remark on the request, for whoever reads the reply's text. */
  note?: string;
}

export type Outcome =
  | Success
  | {
      ok: false;
      code: string;
      /** For people: the message, ending in `\nDetails: <json>` where there are details. */
      prose: string;
      /** AdCP's error reply, with `adcp_error`. Other trees have only the prose. */
      structured?: { value: Record<string, unknown>; json: string };
    };

export interface ListedTool {
  name: string;
  description?: string;
  hints: Required<ToolHints>;
  inputSchema: WireSchema;
  outputSchema: WireSchema;
  guide?: ToolGuide;
  /** Puts the advertised input in other words that mean the same, for a client that needs them. */
  rewordInput?: (schema: JsonObject) => JsonObject;
}

/** A figure for `/metrics` that is read at each scrape. */
export interface Gauge {
  name: string;
  help: string;
  /** The name of the label that tells the values apart. */
  label: string;
  /** The values, by label. */
  read(): Promise<Record<string, number>>;
}

/** The call pipeline. Transports know nothing else about tools, AdCP or the database. */
export interface Dispatcher {
  readonly profile: Profile;
  /** The limit for each caller. 0 lifts all rate limits. */
  readonly callsPerSecond: number;
  /** Set if requests may be signed. A signature then authenticates as a key does. */
  readonly signatures?: SignatureCheck;
  readonly tools: readonly ListedTool[];
  /** Tells a model in which order to call the tools. */
  readonly instructions?: string;
  /** Whether a call to this name (a listed tool or an alias) is answered, and for whom. */
  access(tool: string): 'unknown' | 'anonymous' | 'authenticated';
  /** Never rejects. */
  call(call: Call): Promise<Outcome>;
  /** Runs the boot check and the migrations, and starts background work. */
  start(): Promise<void>;
  /** What is in use, for the lines that the start prints: `{ Database: 'SQLite …' }`. No secrets. */
  banner?(): Record<string, string>;
  readonly gauges?: readonly Gauge[];
  isHealthy(): Promise<boolean>;
  /** A public document by URL path, such as the webhook signing keys. */
  document(path: string, publicUrl: string): Promise<Json | undefined>;
  close(): Promise<void>;
}

export interface DispatchEnvironment {
  log: Logger;
  /** `dev` serves stubs. `dev` and `test` fail a reply that has an undeclared field. */
  mode: 'production' | 'dev' | 'test';
  env: Readonly<Record<string, string | undefined>>;
  /** `PUBLIC_URL`, or else the address that the server listens on, with no slash at its end. */
  publicUrl(): string;
  /** For JSON that arrives inside a string. */
  jsonLimits?: JsonLimits;
}
