import type { Account } from 'adcp-codegen/runtime';
import type { SyncAccountsRequest } from '../../types/account/sync-accounts-request.js';
import type { NotificationConfig } from '../../types/core/notification-config.js';
import type { Supported } from '../model/services.js';
import { problem, type Problem } from '../base/errors.js';

export type AccountSettings = SyncAccountsRequest['accounts'][number];

/** These belong to one media buy, so an account cannot subscribe to them. */
const MEDIA_BUY_EVENTS = ['scheduled', 'final', 'delayed', 'adjusted', 'impairment'];

/** A setting that the buyer leaves out stays as it is. */
export function withSettings(account: Account, settings: AccountSettings): Account {
  return {
    ...account,
    ...(settings.billing && { billing: settings.billing }),
    ...(settings.billing_entity && { billingEntity: settings.billing_entity }),
    ...(settings.payment_terms && { paymentTerms: settings.payment_terms }),
    ...(settings.notification_configs && { notificationConfigs: settings.notification_configs }),
  };
}

export function settingsProblems(
  { billing, notification_configs }: AccountSettings,
  supported: Supported,
) {
  if (billing && !supported.billing.includes(billing)) {
    const refusal = problem('BILLING_NOT_SUPPORTED', `${billing} cannot be billed.`, 'billing');
    return [{ ...refusal, details: { scope: 'capability', supported_billing: supported.billing } }];
  }
  return notification_configs?.flatMap(subscriberProblem) ?? [];
}

function subscriberProblem(
  config: NotificationConfig,
  index: number,
  all: NotificationConfig[],
): Problem | [] {
  const path = `notification_configs[${index}]`;
  if (all.findIndex((other) => other.subscriber_id === config.subscriber_id) < index) {
    return problem('INVALID_REQUEST', 'The subscriber is listed twice.', `${path}.subscriber_id`);
  }
  const event = config.event_types.findIndex((type) => MEDIA_BUY_EVENTS.includes(type));
  if (event >= 0) {
    const message = 'This event belongs to a media buy, not to an account.';
    return problem('INVALID_REQUEST', message, `${path}.event_types[${event}]`);
  }
  if (config.active !== false) {
    const message = 'This seller sends no account events, so a subscriber must be inactive.';
    return problem('UNSUPPORTED_FEATURE', message, `${path}.active`);
  }
  return [];
}
