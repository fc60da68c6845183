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
    'NotificationConfig.event_types[]': 'refuse',
    LocaleTag: 'refuse',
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
} as const;
