import type { AdcpSpec } from '../../definition.js';
import type { ErrorOptions, ToolError } from '../../dispatch/error.js';
import { explain, type GuardSettings, RefusedReply } from '../../dispatch/guard.js';
import { nearestField } from '../../validation/nearest.js';
import { wireError } from './envelope.js';

const OPTION_NAMES = Object.keys({
  recovery: true,
  field: true,
  suggestion: true,
  retryAfter: true,
  issues: true,
  details: true,
  cause: true,
} satisfies Record<keyof ErrorOptions, true>);

/** The outbound guard for a thrown error. Gives the error to send in its place, if it fails. */
export function refusalOfError(
  error: ToolError,
  spec: AdcpSpec,
  { log, isStrict }: GuardSettings,
): RefusedReply | undefined {
  const undeclared = Object.keys(error.options)
    .filter((name) => !OPTION_NAMES.includes(name))
    .map((name) => ({ pointer: `/${name}`, likely: nearestField(name, OPTION_NAMES) }));
  const issues = spec.validateError?.(wireError(error, spec)) ?? [];
  if (undeclared.length === 0 && issues.length === 0) return undefined;

  const explanation = explain(undeclared, issues);
  log.error({ err: error }, `The error ${error.code} is not valid. ${explanation}`);
  if (isStrict) return new RefusedReply(explanation);
  return issues.length > 0 ? new RefusedReply() : undefined;
}
