import type { Logger } from 'pino';
import type { Guarded } from '../definition.js';
import { type Pruned, pruneUndeclared, type UndeclaredField } from '../fields/index.js';
import { recalling } from '../validation/constants.js';
import type { Issue } from '../validation/issue.js';
import { ToolError } from './error.js';
import { summarise } from './issues.js';

export interface GuardSettings {
  readonly log: Logger;
  readonly isStrict: boolean;
}

const MAX_LOGGED = 20;

/** A handler finished, but its reply may not be sent. Retrying cannot help, so it is terminal. */
export class RefusedReply extends ToolError {
  constructor(explanation?: string) {
    const message = 'The server made a reply that does not match the schema, and did not send it.';
    super('CONFIGURATION_ERROR', explanation ? `${message} ${explanation}` : message, {
      recovery: 'terminal',
      suggestion: "The request may have taken effect. Tell the server's operator.",
    });
  }
}

/** The outbound guard: returns the reply without its undeclared fields, or throws. */
export function guardReply(tool: Guarded, reply: unknown, settings: GuardSettings): unknown {
  return guardPruned(tool, pruneUndeclared(tool.response.fields, reply), settings);
}

export function guardPruned(
  tool: Guarded,
  { value, undeclared, nearMisses }: Pruned,
  settings: GuardSettings,
): unknown {
  if (nearMisses) {
    const logged = nearMisses.slice(0, MAX_LOGGED);
    const message = `${tool.name}: sent fields that may be misspelt. ${explain(logged, [])}`;
    settings.log.warn({ nearMisses: logged }, message);
  }
  const issues = recalling(tool.response.validate, value);
  if (undeclared.length === 0 && issues.length === 0) return value;

  const isRefused = issues.length > 0 || settings.isStrict;
  const explanation = explain(undeclared, issues);
  settings.log.error(
    { undeclared: undeclared.slice(0, MAX_LOGGED), issues: issues.slice(0, MAX_LOGGED) },
    `${tool.name}: ${isRefused ? 'reply refused' : 'fields left out of the reply'}. ${explanation}`,
  );
  if (isRefused) throw new RefusedReply(settings.isStrict ? explanation : undefined);
  return value;
}

export function explain(undeclared: readonly UndeclaredField[], issues: readonly Issue[]): string {
  const misnamed = undeclared.map(({ pointer, likely }) => ({
    pointer,
    message: `not a declared field${likely ? ` (did you mean \`${likely}\`?)` : ''}`,
  }));
  return summarise([...misnamed, ...issues]);
}
