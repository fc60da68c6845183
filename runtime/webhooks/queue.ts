import { randomUUID } from 'node:crypto';
import type { Outbound } from '../outbound/types.js';
import type { StoredOutbox } from '../outbox/outbox.js';
import { type QueuedWebhook, WEBHOOK_KIND } from './delivery.js';
import type { PushEvent, PushTarget, Webhooks, WebhookTarget } from './types.js';

export interface WebhookParts {
  outbox: StoredOutbox;
  outbound: Outbound;
}

export function queueWebhooks({ outbox, outbound }: WebhookParts, defaultCaller = ''): Webhooks {
  async function send(target: WebhookTarget, payload: object): Promise<void> {
    const { url, authentication, release } = target;
    const key = randomUUID();
    const webhook: QueuedWebhook = {
      target: { url, authentication, release },
      body: { idempotency_key: key, ...payload },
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
    notify: (target, event) => send(target, enveloped(target, event)),
  };
}

function enveloped({ operation_id, token, context }: PushTarget, event: PushEvent): object {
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
