import type { AdcpSpec, MessageDefinition, ToolDefinition } from '../definition.js';
import type { FieldTable } from '../fields/index.js';
import type { CallOptions, WaitOptions } from './options.js';
import type { TaskOptions } from './tasks.js';

type Checks<Message> = Pick<MessageDefinition<Message>, 'is' | 'validate'>;

/** What the client needs to know of a tool. A tool's own definition will do. */
export interface ClientTool<Request = unknown, Response = unknown> {
  name: string;
  request: Checks<Request> & { fields?: FieldTable };
  response: Checks<Response> & { schema?: { isObject: boolean } };
  adcp?: ToolDefinition['adcp'];
}

export interface ClientSpec extends Pick<AdcpSpec, 'version' | 'errorCodes'> {
  /** By release and then by tool: the validators of replies. */
  earlier?: Record<string, Record<string, Checks<unknown>['validate']>>;
}

type Call<Request, Response, Options = CallOptions> = (
  request: Request,
  options?: Options,
) => Promise<Response>;

/** The client adds the key, so the caller need not. */
type KeyOptional<Request> = Request extends { idempotency_key: string }
  ? { [Key in keyof Request as Exclude<Key, 'idempotency_key'>]: Request[Key] } & {
      idempotency_key?: string;
    }
  : Request;

/** A failure is thrown, so a final reply is neither a task nor the arm that has only `errors`. */
type Final<Response> = Exclude<Response, { status: 'submitted' } | { errors: unknown }>;

export type AdcpMethod<Request, Response> = Call<KeyOptional<Request>, Response> & {
  /** Calls the tool, and if that starts a task, waits for its result. */
  andWait: Call<KeyOptional<Request>, Final<Response>, WaitOptions>;
  /** Waits for a task that an earlier call of this tool started. */
  resultOf: (taskId: string, options?: TaskOptions) => Promise<Final<Response>>;
} & ('pagination' extends keyof Request
    ? {
        /** Every page of the reply, each fetched when it is asked for. */
        pages: (
          request: KeyOptional<Request>,
          options?: WaitOptions,
        ) => AsyncGenerator<Final<Response>>;
      }
    : unknown);

interface Closable {
  /** Ends the MCP session, if there is one. A later call opens another. */
  close(): Promise<void>;
}

/** A tool that is itself named `close` keeps the name. */
type Closing<Tools> = AsyncDisposable & Omit<Closable, keyof Tools>;

export type ToolClient<Tools> = Closing<Tools> & {
  [Name in keyof Tools]: Tools[Name] extends ClientTool<infer Request, infer Response>
    ? Call<Request, Response>
    : never;
};

export type AdcpClient<Tools> = Closing<Tools> & {
  [Name in keyof Tools]: Tools[Name] extends ClientTool<infer Request, infer Response>
    ? AdcpMethod<Request, Response>
    : never;
};
