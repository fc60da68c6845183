import { randomUUID } from 'node:crypto';
import type { Store } from '../store/store.js';
import { type Reach, urlRefusal } from './address-filter.js';
import type { Webhooks } from './types.js';

export const RETRY_WINDOW_SECONDS = 86_400;

/** Queues webhooks as rows, so that one exists exactly when the change it reports does. */
export function createOutbox(store: Store, reach: Reach, onQueued: () => void): Webhooks {
  return {
    refusal: (url) => urlRefusal(url, reach),
    async send({ url, authentication }, payload) {
      const id = randomUUID();
      const now = Date.now();
      await store.own
        .insertInto('adcp_webhooks')
        .values({
          id,
          target: JSON.stringify({ url, authentication }),
          body: JSON.stringify({ idempotency_key: id, ...payload }),
          attempts: 0,
          due_at: now,
          expires_at: now + RETRY_WINDOW_SECONDS * 1000,
        })
        .execute();
      onQueued();
    },
  };
}
