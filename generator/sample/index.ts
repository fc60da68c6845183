import { isRecord, type Json } from '../../runtime/json.js';
import type { SchemaNode, ToolModel } from '../model/types.js';
import { derive, negate, serialOf } from './atoms.js';
import { withField, withoutFields } from './goals.js';
import { Search } from './search.js';

const effort = 20_000;

function smallestOf(nodes: SchemaNode[]): Json | undefined {
  const outcome = new Search(serialOf).solve(nodes, effort);
  // The search reuses the values that it has found, so one object may stand at two places.
  return typeof outcome === 'object' ? JSON.parse(JSON.stringify(outcome.value)) : undefined;
}

/** A valid value with nothing in it that may be left out, unless none is found. */
export function smallestValue(node: SchemaNode): Json | undefined {
  return smallestOf([node]);
}

/** The smallest success reply that a handler can return: the runtime adds the envelope. */
export function smallestReply(tool: ToolModel, goals: SchemaNode[] = []): Json | undefined {
  const { root } = tool.response;
  const envelope: readonly string[] = tool.adcp?.envelope ?? [];
  const noFailure = withoutFields(root, ['errors', 'error', 'adcp_error']);
  const noBadOutcome = [
    withField('status', derive(root, { enum: ['submitted', 'working', 'failed', 'rejected'] })),
    withField('success', derive(root, { const: { value: false } })),
  ].map(negate);

  // Some success replies must have such fields, so each wish is dropped if it cannot be met.
  for (const wishes of [[noFailure, ...noBadOutcome], noBadOutcome, []]) {
    const reply = smallestOf([root, ...completedStatus(tool), ...wishes, ...goals]);
    if (reply === undefined) continue;
    if (!isRecord(reply)) return reply;
    return Object.fromEntries(Object.entries(reply).filter(([key]) => !envelope.includes(key)));
  }
  return undefined;
}

/** What the runtime makes of the `status` of the tool's success replies, if it sets one. */
export function completedStatus({ adcp, response }: ToolModel): SchemaNode[] {
  if (!adcp?.envelope.includes('status')) return [];
  return [withField('status', derive(response.root, { const: { value: 'completed' } }))];
}
