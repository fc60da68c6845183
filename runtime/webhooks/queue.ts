import { randomUUID } from 'node:crypto';
import type { Outbound } from '../outbound/types.js';
import type { StoredOutbox } from '../outbox/outbox.js';
import { type QueuedWebhook, WEBHOOK_KIND } from './delivery.js';
import type { EventOf } from './payloads.js';
import type { PushTarget, Webhooks, WebhookTarget } from './types.js';

type Payload = Record<string, unknown>;
type AnyEvent = EventOf<string, string, unknown>;

/** `Webhooks` as the runtime sees them, which does not know the spec's types. */
export interface WebhookQueue extends Pick<Webhooks, 'refusal'> {
  send(target: WebhookTarget, payload: unknown): Promise<void>;
  notify(target: PushTarget, event: unknown): Promise<void>;
}

export interface WebhookParts {
  outbox: StoredOutbox;
  outbound: Outbound;
  guard?: (payload: Payload) => Promise<Payload>;
}

export function queueWebhooks(
  { outbox, outbound, guard }: WebhookParts,
  defaultCaller = '',
): WebhookQueue {
  async function send(target: WebhookTarget, payload: Payload): Promise<void> {
    const { url, authentication, release, asA2aTask } = target;
    const key = randomUUID();
    const body = { idempotency_key: key, ...payload };
    const webhook: QueuedWebhook = {
      target: { url, authentication, release, asA2aTask },
      body: guard ? await guard(body) : body,
    };
    const host = URL.canParse(url) ? new URL(url).host : '';
    await outbox.put(WEBHOOK_KIND, key, webhook, {
      caller: target.caller || defaultCaller || host,
      host,
    });
  }
  return {
    refusal: outbound.refusal,
    send,
    notify: (target, event: AnyEvent) => send(target, enveloped(target, event)),
  };
}

function enveloped({ operation_id, token, context }: PushTarget, event: AnyEvent): Payload {
  const { task_id = `task_${randomUUID()}`, status = 'completed' } = event;
  return {
    // The payload needs one, and it must never be read from the URL.
    operation_id: operation_id ?? '',
    timestamp: new Date().toISOString(),
    token,
    context,
    ...event,
    task_id,
    status,
  };
}
