import type { AdcpContext, AdcpTool, Handler } from 'adcp-codegen/runtime';
import { problem } from './base/errors.js';
import { admit } from './requests/admit.js';
import type { Fields } from './spec/paths.js';
import { fitReply } from './spec/replies.js';

export type { Decision } from './spec/mapping.js';
export { type ProjectTypes, useSpec } from './spec/project.js';

/** Serves a project's tool with the core's handler. Every call into the core passes here. */
export function bind<Request, Response>(
  tool: AdcpTool<Request, Response>,
  handler: Pick<Handler, 'run'>,
): ReturnType<AdcpTool<Request, Response>['implement']> {
  const run = async (sent: Fields, context: AdcpContext) => {
    const { request, unapplied } = admit(tool, sent, context.services.fields[tool.name]);
    const fit = (reply: unknown) => fitReply(tool, withWarnings(reply as Fields, unapplied));
    // A committed reply is stored for retries at once, so it is fitted inside its transaction.
    let committed: Fields | undefined;
    const commit = async (work: Parameters<AdcpContext['commit']>[0]) =>
      (committed = await context.commit(async (db) => fit(await work(db))));
    const fitting = new Proxy(context, {
      get: (target, key): unknown => (key === 'commit' ? commit : Reflect.get(target, key)),
    });
    const reply = await handler.run(request as never, fitting as never);
    return committed ?? fit(reply);
  };
  return (tool.implement as (run: Handler['run']) => never)(run);
}

function withWarnings(reply: Fields, unapplied: string[]): Fields {
  if (unapplied.length === 0) return reply;
  const warnings = unapplied.map((field) =>
    problem('UNSUPPORTED_FEATURE', 'This field was not applied.', field),
  );
  return { ...reply, errors: [reply['errors'] ?? [], warnings].flat() };
}
