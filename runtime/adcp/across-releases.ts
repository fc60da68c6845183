import type { Logger } from 'pino';
import { membersOf, namesOf, rewrite } from '../advertise/keywords.js';
import type { ToolDefinition } from '../definition.js';
import { RefusedReply } from '../dispatch/guard.js';
import { listing } from '../dispatch/routes.js';
import type { ListedTool } from '../dispatch/types.js';
import { isRecord, type JsonObject } from '../json.js';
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
  const schemas = { inputSchema: across('request'), outputSchema: across('response') };
  const rewordInput = earlier.length > 0 ? withoutCreativeForm : undefined;
  return { ...listing(tool), ...schemas, rewordInput };
}

/**
 * The official SDK reads the form of a creative from the fields that `properties` lists beside
 * `creative_id`, and sends none if that is not the form of the buyer's release. One list cannot
 * show each buyer its own, so those fields move to the arms of a union, where it reads nothing.
 */
function withoutCreativeForm(input: JsonObject): JsonObject {
  const reworded = rewrite(input, (schema) => {
    const fields = membersOf(schema['properties']);
    const forms = fields.filter(([key]) => key === 'format_kind' || key === 'format_id');
    if (forms.length === 0 || !fields.some(([key]) => key === 'creative_id')) return schema;
    const { additionalProperties: _others, ...open } = schema;
    const required = namesOf(schema['required']);
    return {
      ...open,
      properties: Object.fromEntries(fields.filter((field) => !forms.includes(field))),
      required: required.filter((name) => !forms.some(([key]) => key === name)),
      anyOf: forms.map(([key, form]) => ({ type: 'object', properties: { [key]: form } })),
    };
  });
  // The SDK strips an argument that the root does not list.
  const { properties } = input;
  return isRecord(properties) && 'creative_id' in properties ? input : reworded;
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
