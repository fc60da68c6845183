import type { AdcpContext } from 'adcp-codegen/runtime';
import type { ReportingWebhook } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { type MediaBuy, openLines } from '../model/buy.js';

/** Keeps where the buyer wants to hear of changes and delivery. One that it leaves out stays. */
export function subscribe(
  buy: MediaBuy,
  webhook: ReportingWebhook | undefined,
  context: AdcpContext,
): void {
  buy.pushTarget = context.pushTarget ?? buy.pushTarget;
  if (webhook) {
    const {
      url,
      authentication,
      token,
      reporting_frequency: frequency,
      requested_metrics: metrics,
    } = webhook;
    const refusal = context.webhooks.refusal(url);
    if (refusal) refuse('INVALID_REQUEST', refusal, 'reporting_webhook.url');
    const { operation_id } = buy.pushTarget ?? {};
    const target = {
      url,
      authentication,
      token,
      operation_id,
      caller: buy.callerId,
      release: context.release,
      context: buy.context,
    };
    buy.reporting = { sent: 0, ...buy.reporting, target, frequency, metrics };
  }

  const frequency = buy.reporting?.frequency;
  for (const { reporting, package: item } of frequency ? openLines(buy) : []) {
    const offered = reporting?.available_reporting_frequencies;
    if (!offered || offered.includes(frequency!)) continue;
    const message = `${item.product_id} reports ${offered.join(', ')}.`;
    refuse('UNSUPPORTED_FEATURE', message, 'reporting_webhook.reporting_frequency');
  }
}
