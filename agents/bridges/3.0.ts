import since31 from './3.1.js';

/** In 3.0, the `status` of these replies is the buy's own. Later it is the call's. */
function withBuyStatus<Lowered extends object>(lowered: Lowered, reply: object): Lowered {
  if (!('media_buy_status' in reply)) return lowered;
  return { ...lowered, status: reply.media_buy_status };
}

/*
 * What the seller does with values that AdCP 3.0 and a later release do not share. Your own
 * handlers/bridges/3.0.ts takes precedence, gap by gap.
 */
export default {
  requests: {
    ...since31.requests,
    // `video_completions` was renamed.
    AvailableMetric: () => 'completed_views' as const,
    DaastTrackingEvent: 'omit',
    VastTrackingEvent: 'omit',
    // The agent is then asked about everything.
    'SyncGovernanceRequest.accounts[].governance_agents[].categories': 'omit',

    'DaastAsset.url': 'refuse',
    'GetMediaBuyDeliveryRequest.reporting_dimensions.geo': 'refuse',
    'ProductFilters.required_geo_targeting[]': 'refuse',
    'PushNotificationConfig.token': 'refuse',
    'SyncGovernanceRequest.accounts[].governance_agents': 'refuse',
    'VastAsset.url': 'refuse',
  },
  replies: {
    ...since31.replies,
    // Products and creatives that have only the later form of a format.
    'ListCreativesResponse.creatives[].format_id': 'omit',
    'Product.format_ids': 'omit',

    // Details that a 3.0 buyer can do without.
    'AttributionWindow.model': 'omit',
    'AttributionWindow.post_click': 'omit',
    'AudienceSelector.signal_id': 'omit',
    'CreateMediaBuyResponse.confirmed_at': 'omit',
    'DaastAsset.url': 'omit',
    'DeliveryMetrics.completion_rate': 'omit',
    'DeliveryMetrics.quartile_data': 'omit',
    EventType: 'omit',
    FeedFormat: 'omit',
    'Format.supported_macros[]': 'omit',
    'GetMediaBuyDeliveryResponse.aggregated_totals.completion_rate': 'omit',
    'GetMediaBuysResponse.media_buys[].confirmed_at': 'omit',
    'GetProductsResponse.incomplete[].scope': 'omit',
    'PostalAreaSupport.*': 'omit',
    'Product.delivery_measurement.provider': 'omit',
    'Product.product_card.format_id': 'omit',
    'Product.product_card.manifest': 'omit',
    'Product.product_card_detailed.format_id': 'omit',
    'Product.product_card_detailed.manifest': 'omit',
    'VastAsset.url': 'omit',

    // A suspended creative does not run until it has passed another review.
    CreativeStatus: () => 'pending_review' as const,
    'Placement.name': (_name: unknown, placement: { placement_id: string }) =>
      placement.placement_id,

    'GetProductsResponse.products': 'refuse',
    UpdateMediaBuyResponse: 'refuse',
  },
  tools: {
    create_media_buy: { reply: withBuyStatus },
    update_media_buy: { reply: withBuyStatus },
  },
} as const;
