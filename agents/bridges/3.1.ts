import { MEDIA_BUY_EVENTS } from '../accounts/settings.js';

interface Subscriptions {
  accounts: { notification_configs?: { event_types: string[] }[] }[];
}

/**
 * In 3.1, subscribing an account to a media buy's events fails that account alone. Later it breaks
 * the schema. So such a subscriber is lifted switched off, with a note for the handler to refuse.
 */
function withEarlierEvents<Lifted extends Subscriptions>(lifted: Lifted, sent: object): Lifted {
  const accounts = lifted.accounts.map((account, place) => {
    const configs = account.notification_configs?.map((config, index) => {
      const asked = (sent as Subscriptions).accounts[place]!.notification_configs![index]!
        .event_types;
      if (!asked.some((type) => MEDIA_BUY_EVENTS.includes(type))) return config;
      return {
        ...config,
        active: false,
        event_types: [...new Set(config.event_types)],
        ext: { earlier_event_types: asked },
      };
    });
    return configs ? { ...account, notification_configs: configs } : account;
  });
  return { ...lifted, accounts };
}

/*
 * What the seller does with values that AdCP 3.1 and a later release do not share. Your own
 * handlers/bridges/3.1.ts takes precedence, gap by gap.
 */
export default {
  // A later release rules these out, and any guess at what the buyer meant would spend its money.
  requests: {
    CreateMediaBuyRequest: 'refuse',
    'CreateMediaBuyRequest.total_budget.currency': (code: string | undefined) =>
      code?.toUpperCase(),
    'MediaBuyFeatures.bidding_policy': 'refuse',
    PackageRequest: 'refuse',
    VersionEnvelopeAdcpVersion: 'omit',

    LocaleTag: 'refuse',
    // A stand-in: see withEarlierEvents.
    'NotificationConfig.event_types[]': () => 'account.status_changed' as const,
  },
  replies: {
    // Offers and options that the buyer could not use.
    AssetContentType: 'omit',
    AvailableMetric: 'omit',
    MediaBuyValidAction: 'omit',
    'NotificationConfig.event_types': 'omit',
    NotificationType: 'omit',
    'Product.pricing_options': 'omit',
    'ProductAllocation.allocation_percentage': 'omit',
    'ReportingCapabilities.available_reporting_frequencies': 'omit',
    VastVersion: 'omit',

    DeliveryStatus: 'omit',
    // Its terms are fixed, which is all that the earlier status says.
    ProposalStatus: () => 'committed' as const,
    // `pt-BR` is `pt` there. A language with no two-letter code is left out.
    LocaleTag: (tag: string) => /^[a-z]{2}\b/.exec(tag)?.[0],

    // To leave these out would hide a buy, a package or a review.
    CreativeApprovalStatus: 'refuse',
    PricingModel: 'refuse',
    GetProductsResponse: 'refuse',
    TaskStatus: 'refuse',
  },

  tools: { sync_accounts: { request: withEarlierEvents } },
} as const;
