import type { FilteredOutbound } from '../outbound/outbound.js';
import { restoreNumbers } from '../long-numbers.js';
import { OutboundError } from '../outbound/types.js';
import { reasonOf } from '../outbox/attempt.js';
import { type DeliveryOf, OutboxRefusal, OutboxRetry } from '../outbox/types.js';
import { retryAfterMs } from '../retry-after.js';
import { canonicalTarget } from '../signing/components.js';
import type { SigningKey } from '../signing/keys.js';
import type { Database } from '../store/types.js';
import { logWebhook } from './log.js';
import { webhookHeaders } from './signature.js';
import type { WebhookTarget } from './types.js';
import { inA2aTask } from './a2a-task.js';

export const WEBHOOK_KIND = 'webhook';
export const RETRY_WINDOW_SECONDS = 86_400;

export interface QueuedWebhook {
  target: WebhookTarget;
  body: object;
}

/** The outbox's kind for webhooks. A redirect is a failure like any other status outside 2xx. */
export function webhookDelivery(
  outbound: FilteredOutbound,
  keyFor: (release: string | undefined) => Promise<SigningKey>,
): DeliveryOf<QueuedWebhook, { db: Database }> {
  return {
    timeoutMs: 10_000,
    maxCalls: 256,
    maxRetryMs: 3_600_000,
    giveUpAfterMs: RETRY_WINDOW_SECONDS * 1000,
    keepRefusedMs: 7 * 86_400_000,
    // Each webhook has a key of its own, so a late one overwrites nothing.
    resendAfterMs: [],
    async deliver(webhook, call) {
      // A webhook that was taken must not be sent again only because it could not be noted.
      const note = (status: 'delivered' | 'retrying', answer: string) =>
        logWebhook(webhook, call, { status, answer }).catch(() => {});
      try {
        await note('delivered', await send(webhook, call.signal));
      } catch (error) {
        await note('retrying', reasonOf(error));
        throw error;
      }
    },
    onRefused: (webhook, answer, call) => logWebhook(webhook, call, { status: 'given_up', answer }),
  };

  async function send(webhook: QueuedWebhook, signal: AbortSignal): Promise<string> {
    const refusal = outbound.refusal(webhook.target.url);
    const target = canonicalTarget(webhook.target.url);
    if (refusal || !target) throw new OutboxRefusal(`The URL ${refusal ?? 'is malformed'}.`);
    const url = new URL(target.uri);
    const payload = webhook.target.asA2aTask ? inA2aTask(webhook.body) : webhook.body;
    const body = restoreNumbers(JSON.stringify(payload));
    const headers = webhookHeaders(
      { ...webhook.target, url: url.href },
      body,
      await keyFor(webhook.target.release),
    );
    const response = await outbound
      .send({ url, method: 'POST', headers, body, signal })
      .catch((error: unknown) => {
        if (!(error instanceof OutboundError)) throw error;
        throw new OutboxRefusal(`The address of ${url.host} is not allowed.`);
      });
    // The status says it all, so a body of any size is never read.
    response.destroy();

    const status = response.statusCode!;
    // Only the host is named, since a URL's path and query may hold a secret.
    const answer = `${url.host} answered ${status}`;
    if (status >= 200 && status < 300) return answer;
    const { 'www-authenticate': challenge = '', 'retry-after': retryAfter } = response.headers;
    const rejection = status === 401 && /\berror="(webhook_\w+)"/i.exec(challenge)?.[1];
    if (rejection) throw new OutboxRefusal(`${answer}: ${rejection}`);
    if (status === 409) throw new OutboxRefusal(answer);
    throw new OutboxRetry(answer, retryAfterMs(retryAfter));
  }
}
