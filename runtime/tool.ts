import type { AdcpContext, Submitted } from './adcp/api/types.js';
import type { Handler, ToolDefinition } from './definition.js';
import type { HandlerContext } from './dispatch/context.js';
import type { AdcpReply, Exact, Loose, Returned } from './exact.js';

/** A handler whose `run` can be called, as by another handler that wraps it. */
export interface TypedHandler<Request, Spec, Context> extends Handler {
  readonly run: (request: Request, context: Context) => Spec | Promise<Spec>;
}

/** The compiler reports an undeclared or missing field as a mismatch of `this`. */
type Binder<Request, Spec, Context, IsStub> = <Reply extends Loose = never>(
  this: Exact<Reply, Spec>,
  handler: (request: Request, context: Context) => Returned<Reply, Spec>,
) => TypedHandler<Request, Spec, Context> & { readonly isStub: IsStub };

export interface Tool<
  Request = unknown,
  Response = unknown,
  Spec = Response,
  Context = HandlerContext,
> extends ToolDefinition<Request, Response> {
  /** Makes the handler that serves this tool. */
  implement: Binder<Request, Spec, Context, false>;
  /** Makes a placeholder, which only the dev server lists and serves. */
  stub: Binder<Request, Spec, Context, true>;
}

export type AdcpTool<Request, Response> = Tool<
  Request,
  Response,
  AdcpReply<Response> | Submitted,
  AdcpContext<Request, AdcpReply<Response>>
>;

export function defineTool<Request, Response, Spec = Response, Context = HandlerContext>(
  definition: ToolDefinition<Request, Response>,
): Tool<Request, Response, Spec, Context> {
  type Bound = TypedHandler<Request, Spec, Context>;
  const binder =
    <IsStub extends boolean>(isStub: IsStub) =>
    (run: Handler['run']) => {
      return { definition, isStub, run } as Bound & { isStub: IsStub };
    };
  return { ...definition, implement: binder(false), stub: binder(true) };
}

export const defineAdcpTool: <Request, Response>(
  definition: ToolDefinition<Request, Response>,
) => AdcpTool<Request, Response> = defineTool;
