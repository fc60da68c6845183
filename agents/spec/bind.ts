import type { AdcpTool, Handler } from 'adcp-codegen/runtime';

export { useSpec } from './project.js';

/** Serves a project's tool with the core's handler. */
export function bind<Request, Response>(
  tool: AdcpTool<Request, Response>,
  { run }: Pick<Handler, 'run'>,
): ReturnType<AdcpTool<Request, Response>['implement']> {
  return (tool.implement as (run: Handler['run']) => never)(run);
}
