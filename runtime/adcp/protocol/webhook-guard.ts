import type { Guarded, WebhookDefinition, WebhookDefinitions } from '../../definition.js';
import { guardPruned, guardReply, type GuardSettings } from '../../dispatch/guard.js';
import { type Protocol, pruneEnveloped, type Reply } from './envelope.js';

const END_STATUSES = new Set<unknown>(['completed', 'failed', 'rejected', 'canceled']);

/** The outbound guard for webhooks: gives the payload without its undeclared fields, or throws. */
export async function guardWebhook(
  payload: Reply,
  { spec, release }: Protocol,
  settings: GuardSettings,
): Promise<Reply> {
  const definitions = await spec.webhooks?.();
  const webhook = definitions && meantWebhook(payload, definitions);
  if (!webhook) return payload;
  if (!webhook.required.includes('task_type'))
    return guardReply(webhook, fitted(webhook, payload), settings) as Reply;

  // Every webhook must echo the context, although the envelope's schema does not declare it.
  const { context, result, ...envelope } = payload;
  const type = String(envelope['task_type']);
  const hasOwnSchema =
    END_STATUSES.has(envelope['status']) && Object.hasOwn(definitions.results, type);
  if (result === undefined || !hasOwnSchema) {
    return { ...(guardReply(webhook, { ...envelope, result }, settings) as Reply), context };
  }
  // The envelope admits the result of any tool, which would let a wrong name pass.
  const tool = await definitions.results[type]!();
  const ownContext = (result as Reply | null)?.['context'] ?? context;
  return {
    ...(guardReply(webhook, envelope, settings) as Reply),
    context,
    result: guardPruned(
      tool,
      pruneEnveloped(tool, fitted(tool, result), ownContext, release),
      settings,
    ),
  };
}

function fitted({ response }: Guarded, payload: unknown): unknown {
  return response.fit?.(payload) ?? payload;
}

/** The webhook whose tag the payload has, or else the one that it lacks at most one field of. */
function meantWebhook(
  payload: Reply,
  { payloads }: WebhookDefinitions,
): WebhookDefinition | undefined {
  const lacks = (count: number) => (webhook: WebhookDefinition) =>
    webhook.required.filter((field) => payload[field] === undefined).length === count;
  const isTagged = ({ tags }: WebhookDefinition) =>
    tags.some((tag) => tag === payload['notification_type'] || tag === payload['event']);
  return payloads.find(isTagged) ?? payloads.find(lacks(0)) ?? payloads.find(lacks(1));
}
