import type { Services } from './context.js';
import { fitDetails, fitMessage, moreIssues, prose } from './error-text.js';
import { guardReply } from './guard.js';
import { withGuide } from './guided.js';
import { Context } from './invocation.js';
import { invalidRequest } from './issues.js';
import { readLimits } from './limits.js';
import type { DispatchOptions, ServerDefinition } from './options.js';
import { createPipeline, type Layer } from './pipeline.js';
import { plainProfile } from './profile.js';
import { assertKnown, listing, servedHandlers, toolsOf } from './routes.js';
import { succeed } from './success.js';
import type { DispatchEnvironment, Dispatcher } from './types.js';

const MAX_DETAILS_BYTES = 3000;

/** Serves the tools of any schema tree. It has no envelope, no database and no background work. */
export function createDispatcher(
  definition: ServerDefinition,
  options: DispatchOptions,
  environment: DispatchEnvironment,
): Dispatcher {
  const handlers = servedHandlers(definition, environment.mode);
  const services = options.services ?? ({} as Services);
  const known = [...toolsOf(definition).keys()];
  for (const name of options.anonymous ?? []) assertKnown('tool', name, known);

  const layer: Layer = {
    handlers,
    anonymous: new Set(options.anonymous),
    async answer({ definition: tool, run }, invocation) {
      const { input } = invocation.call;
      const issues = tool.request.validate(input);
      if (issues.length > 0)
        throw invalidRequest(issues, { schema: tool.request.schema, request: input });
      const reply = await run(input as never, new Context(invocation, services) as never);
      return succeed(guardReply(tool, reply, invocation));
    },
    fail({ code, message, options: { details, issues } }) {
      const fitted = details && fitDetails(details, MAX_DETAILS_BYTES);
      const text = fitMessage(message);
      return { ok: false, code, prose: prose(code, text + moreIssues(text, issues), fitted) };
    },
  };

  const dispatcher: Dispatcher = {
    ...createPipeline(layer, readLimits(options, environment), environment),
    profile: plainProfile,
    tools: [...handlers.values()].map((handler) => listing(handler.definition)),
    start: async () => {},
    isHealthy: async () => true,
    document: async () => undefined,
    close: async () => {},
  };
  return withGuide(dispatcher, options.guide, known);
}
