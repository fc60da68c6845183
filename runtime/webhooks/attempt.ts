import { checkedAddresses, type Reach } from './address-filter.js';
import type { SigningKey } from './keys.js';
import type { Network } from './network.js';
import { canonicalUrl, webhookHeaders } from './signature.js';
import type { WebhookTarget } from './types.js';

export interface Sender {
  reach: Reach;
  network: Network;
  key: SigningKey;
  signal: AbortSignal;
}

export type Attempt = { next: 'delivered' } | { next: 'retry' | 'give up'; reason: string };

/** Sends a webhook once. A redirect is a failure like any other status outside 2xx. */
export async function attemptDelivery(
  target: WebhookTarget,
  body: string,
  { reach, network, key, signal }: Sender,
): Promise<Attempt> {
  try {
    const addresses = await checkedAddresses(target.url, reach, network.resolve);
    if (!addresses) return { next: 'give up', reason: 'the address is not allowed' };
    const url = canonicalUrl(target.url);
    const headers = webhookHeaders(target, body, key);
    const { status, challenge = '' } = await network.post({
      url,
      addresses,
      headers,
      body,
      signal,
    });
    if (status >= 200 && status < 300) return { next: 'delivered' };
    const rejection =
      status === 401 && /Signature\b.*\berror="(webhook_\w+)"/i.exec(challenge)?.[1];
    if (rejection) return { next: 'give up', reason: rejection };
    return { next: 'retry', reason: `HTTP ${status}` };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return { next: 'retry', reason: code ?? message };
  }
}
