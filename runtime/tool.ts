import type { AdcpContext, Submitted } from './adcp/api/types.js';
import type { Handler, ToolDefinition } from './definition.js';
import type { HandlerContext } from './dispatch/context.js';
import type { AdcpReply, Exact, Returned } from './exact.js';

/** The compiler reports an undeclared or missing field as a mismatch of `this`. */
type Binder<Request, Spec, Context> = <Reply = never>(
  this: Exact<Reply, Spec>,
  handler: (request: Request, context: Context) => Returned<Reply, Spec>,
) => Handler;

export interface Tool<
  Request = unknown,
  Response = unknown,
  Spec = Response,
  Context = HandlerContext,
> extends ToolDefinition<Request, Response> {
  /** Makes the handler that serves this tool. */
  implement: Binder<Request, Spec, Context>;
  /** Makes a placeholder, which only the dev server lists and serves. */
  stub: Binder<Request, Spec, Context>;
}

export type AdcpTool<Request, Response> = Tool<
  Request,
  Response,
  AdcpReply<Response> | Submitted,
  AdcpContext<Request>
>;

export function defineTool<Request, Response, Spec = Response, Context = HandlerContext>(
  definition: ToolDefinition<Request, Response>,
): Tool<Request, Response, Spec, Context> {
  return {
    ...definition,
    implement: (run: Handler['run']) => ({ definition, isStub: false, run }),
    stub: (run: Handler['run']) => ({ definition, isStub: true, run }),
  };
}

export const defineAdcpTool: <Request, Response>(
  definition: ToolDefinition<Request, Response>,
) => AdcpTool<Request, Response> = defineTool;
