import type { Account, AdcpContext, Webhooks } from 'adcp-codegen/runtime';
import type { NotificationConfig, SyncAccountsRequest } from '../spec/index.js';
import { bytesOf, limits } from '../base/limits.js';
import { problem, type Problem } from '../base/errors.js';
import { termsProblem } from './terms.js';

export type AccountSettings = SyncAccountsRequest['accounts'][number];

/** These belong to one media buy, so an account cannot subscribe to them. */
export const MEDIA_BUY_EVENTS = ['scheduled', 'final', 'delayed', 'adjusted', 'impairment'];

/** The seller assigns the time zone, and an account keeps its operator. */
const UNSUPPORTED = [
  'timezone',
  'revision',
  'operator_identity',
  'destination_billing_entity',
] as const;

/** A setting that the buyer leaves out stays as it is. */
export function withSettings(account: Account, settings: AccountSettings): Account {
  const { payment_terms: terms } = settings;
  const isWaiting = account.status === 'pending_approval';
  return {
    ...account,
    ...(settings.billing && { billing: settings.billing }),
    ...(settings.billing_entity && { billingEntity: settings.billing_entity }),
    ...(terms && (isWaiting ? { requestedTerms: terms } : { paymentTerms: terms })),
    ...(settings.notification_configs && { notificationConfigs: settings.notification_configs }),
  };
}

export async function settingsProblems(
  settings: AccountSettings,
  account: Account,
  context: AdcpContext,
) {
  const { services, webhooks } = context;
  const { billing, notification_configs = [] } = settings;
  const { supported } = services;
  if (billing && !supported.billing.includes(billing)) {
    const refusal = problem('BILLING_NOT_SUPPORTED', `${billing} cannot be billed.`, 'billing');
    return [{ ...refusal, details: { scope: 'capability', supported_billing: supported.billing } }];
  }
  const urls = notification_configs.map(({ url }, index) =>
    urlProblem(url, `notification_configs[${index}].url`, webhooks),
  );
  const terms = await termsProblem(settings.payment_terms, account, context);
  return [
    ...notification_configs.flatMap(subscriberProblem),
    ...[...urls, terms].flatMap((each) => each ?? []),
    ...UNSUPPORTED.filter((key) => settings[key] !== undefined).map((key) =>
      problem('UNSUPPORTED_FEATURE', `This seller does not support ${key}.`, key),
    ),
  ];
}

/** A closed account takes no change, and nor does one that is suspended. */
export function frozenProblem({ status }: Account): Problem | undefined {
  const code = status === 'suspended' ? 'ACCOUNT_SUSPENDED' : 'INVALID_STATE';
  const isFrozen = ['suspended', 'closed', 'rejected'].includes(status);
  return isFrozen ? problem(code, `The account is ${status}.`, 'account') : undefined;
}

/** An address that the seller may call one day is held to the rules for webhooks. */
export function urlProblem(url: string, field: string, webhooks: Webhooks): Problem | undefined {
  const refusal = webhooks.refusal(url);
  return refusal === undefined ? undefined : problem('INVALID_REQUEST', refusal, field);
}

/** One that is already larger may still change, as long as it does not grow. */
export function sizeProblem(after: Account, before: object = {}): Problem | undefined {
  if (bytesOf(after) <= Math.max(limits.maxAccountBytes, bytesOf(before))) return undefined;
  return problem('INVALID_REQUEST', `An account holds at most ${limits.maxAccountBytes} bytes.`);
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
  // bridges/3.1.ts keeps there what a later release's list cannot hold.
  const asked: unknown = config.ext?.earlier_event_types ?? config.event_types;
  const event = [asked].flat().findIndex((type) => MEDIA_BUY_EVENTS.includes(String(type)));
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
