import type { Logger } from 'pino';
import type { ToolDefinition } from '../definition.js';
import { RefusedReply } from '../dispatch/guard.js';
import { listing } from '../dispatch/routes.js';
import type { ListedTool } from '../dispatch/types.js';
import { type DeliveryOf, OutboxRefusal } from '../outbox/types.js';
import type { QueuedWebhook } from '../webhooks/delivery.js';
import { WireSchema } from '../wire-schema.js';
import type { Reply } from './protocol/envelope.js';
import type { Lowering } from './protocol/lowering.js';
import type { ServedReleases } from './protocol/versions.js';

type WebhookDelivery = DeliveryOf<QueuedWebhook, object>;

/** One list serves every buyer, so its schemas must admit the messages of every release. */
export function listingAcross({ all }: ServedReleases, tool: ToolDefinition): ListedTool {
  const earlier = all.flatMap(({ bridge }) => bridge?.tool(tool.name) ?? []).reverse();
  const across = (side: 'request' | 'response') =>
    WireSchema.acrossReleases(
      tool[side].schema,
      earlier.map((each) => each[side].schema),
    );
  return { ...listing(tool), inputSchema: across('request'), outputSchema: across('response') };
}

/** A webhook is lowered as it leaves, since an operator's command queues it without the bridges. */
export function loweredWebhooks(
  delivery: WebhookDelivery,
  releases: ServedReleases,
  lowering: Lowering,
  log: Logger,
): WebhookDelivery {
  function lower({ target, body }: QueuedWebhook): object {
    const release = target.release === undefined ? undefined : releases.forPin(target.release);
    try {
      return release ? lowering.webhook({ ...body }, release, { log, isStrict: true }) : body;
    } catch (error) {
      throw error instanceof RefusedReply ? new OutboxRefusal(error.message) : error;
    }
  }
  return {
    ...delivery,
    deliver: async (webhook, call) => delivery.deliver({ ...webhook, body: lower(webhook) }, call),
  };
}

/** Whether a reply is valid in the release that it names. One that names none must be in all. */
export function isValidAsServed(
  { all }: ServedReleases,
  tool: ToolDefinition,
  reply: Reply,
): boolean {
  const { adcp_version: named } = reply;
  return all
    .filter(({ name }) => named === undefined || named === name)
    .every(({ bridge }) => (bridge?.tool(tool.name) ?? tool).response.validate(reply).length === 0);
}
