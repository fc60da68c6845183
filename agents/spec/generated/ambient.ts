import type { AdcpReply } from 'adcp-codegen/runtime/internal';
import type { SyncAccountsResponse } from './types/account/sync-accounts-response.js';
import type { CollectionListChangedWebhook } from './types/collection/collection-list-changed-webhook.js';
import type { ArtifactWebhookPayload } from './types/content-standards/artifact-webhook-payload.js';
import type { AccountStatusChangedWebhook } from './types/core/account-status-changed-webhook.js';
import type { CapabilitiesChangedWebhook } from './types/core/capabilities-changed-webhook.js';
import type { IndicatorsChangedWebhook } from './types/core/indicators-changed-webhook.js';
import type { McpWebhookPayload } from './types/core/mcp-webhook-payload.js';
import type { WholesaleFeedWebhook } from './types/core/wholesale-feed-webhook.js';
import type { CreativeAssignmentChangedWebhook } from './types/creative/creative-assignment-changed-webhook.js';
import type { CreativePurgedWebhook } from './types/creative/creative-purged-webhook.js';
import type { CreativeStatusChangedWebhook } from './types/creative/creative-status-changed-webhook.js';
import type { SyncCreativesResponse } from './types/creative/sync-creatives-response.js';
import type { AcceptProposalResponse } from './types/media-buy/accept-proposal-response.js';
import type { BuyProductsResponse } from './types/media-buy/buy-products-response.js';
import type { ControlMediaBuyResponse } from './types/media-buy/control-media-buy-response.js';
import type { CreateMediaBuyResponse } from './types/media-buy/create-media-buy-response.js';
import type { DeclineProposalsResponse } from './types/media-buy/decline-proposals-response.js';
import type { GetProductsResponse } from './types/media-buy/get-products-response.js';
import type { MediaBuyDeliveryWebhookResult } from './types/media-buy/media-buy-delivery-webhook-result.js';
import type { RefineProposalsResponse } from './types/media-buy/refine-proposals-response.js';
import type { RequestProposalsResponse } from './types/media-buy/request-proposals-response.js';
import type { UpdateMediaBuyResponse } from './types/media-buy/update-media-buy-response.js';
import type { PropertyListChangedWebhook } from './types/property/property-list-changed-webhook.js';
import type { ActivateSignalResponse } from './types/signals/activate-signal-response.js';
import type { GetSignalsResponse } from './types/signals/get-signals-response.js';
declare module 'adcp-codegen/runtime/internal' {
  interface WebhookPayloads {
    CollectionListChangedWebhook: CollectionListChangedWebhook;
    ArtifactWebhookPayload: ArtifactWebhookPayload;
    AccountStatusChangedWebhook: AccountStatusChangedWebhook;
    CapabilitiesChangedWebhook: CapabilitiesChangedWebhook;
    IndicatorsChangedWebhook: IndicatorsChangedWebhook;
    McpWebhookPayload: McpWebhookPayload;
    WholesaleFeedWebhook: WholesaleFeedWebhook;
    CreativeAssignmentChangedWebhook: CreativeAssignmentChangedWebhook;
    CreativePurgedWebhook: CreativePurgedWebhook;
    CreativeStatusChangedWebhook: CreativeStatusChangedWebhook;
    PropertyListChangedWebhook: PropertyListChangedWebhook;
  }
  interface WebhookResults {
    create_media_buy: AdcpReply<CreateMediaBuyResponse>;
    update_media_buy: AdcpReply<UpdateMediaBuyResponse>;
    buy_products: AdcpReply<BuyProductsResponse>;
    accept_proposal: AdcpReply<AcceptProposalResponse>;
    control_media_buy: AdcpReply<ControlMediaBuyResponse>;
    media_buy_delivery: MediaBuyDeliveryWebhookResult;
    sync_creatives: AdcpReply<SyncCreativesResponse>;
    activate_signal: AdcpReply<ActivateSignalResponse>;
    get_products: AdcpReply<GetProductsResponse>;
    request_proposals: AdcpReply<RequestProposalsResponse>;
    refine_proposals: AdcpReply<RefineProposalsResponse>;
    decline_proposals: AdcpReply<DeclineProposalsResponse>;
    get_signals: AdcpReply<GetSignalsResponse>;
    sync_accounts: AdcpReply<SyncAccountsResponse>;
  }
}

type ErrorCode =
  | 'INVALID_REQUEST'
  | 'AUTH_REQUIRED'
  | 'AUTH_MISSING'
  | 'AUTH_INVALID'
  | 'AUTHORIZATION_REQUIRED'
  | 'RATE_LIMITED'
  | 'SERVICE_UNAVAILABLE'
  | 'CONFIGURATION_ERROR'
  | 'POLICY_VIOLATION'
  | 'PRODUCT_NOT_FOUND'
  | 'PRODUCT_UNAVAILABLE'
  | 'PROPOSAL_EXPIRED'
  | 'BUDGET_TOO_LOW'
  | 'CREATIVE_REJECTED'
  | 'CREATIVE_LOCALE_NOT_ACCEPTED'
  | 'CREATIVE_VALUE_NOT_ALLOWED'
  | 'UNSUPPORTED_FEATURE'
  | 'UNPRICEABLE_OUTPUT'
  | 'UNSUPPORTED_GRANULARITY'
  | 'UNSUPPORTED_PROVISIONING'
  | 'AUDIENCE_TOO_SMALL'
  | 'ACCOUNT_REQUIRED'
  | 'ACCOUNT_NOT_FOUND'
  | 'ACCOUNT_MOVED'
  | 'ACCOUNT_IDENTITY_CONFLICT'
  | 'ACCOUNT_SETUP_REQUIRED'
  | 'ACCOUNT_AMBIGUOUS'
  | 'ACCOUNT_PAYMENT_REQUIRED'
  | 'ACCOUNT_SUSPENDED'
  | 'COMPLIANCE_UNSATISFIED'
  | 'GOVERNANCE_DENIED'
  | 'BUDGET_EXHAUSTED'
  | 'BUDGET_EXCEEDED'
  | 'BUDGET_CAP_REACHED'
  | 'CONFLICT'
  | 'IDEMPOTENCY_CONFLICT'
  | 'IDEMPOTENCY_EXPIRED'
  | 'IDEMPOTENCY_IN_FLIGHT'
  | 'CREATIVE_DEADLINE_EXCEEDED'
  | 'CREATIVE_INACCESSIBLE'
  | 'INVALID_STATE'
  | 'MEDIA_BUY_NOT_FOUND'
  | 'NOT_CANCELLABLE'
  | 'PACKAGE_NOT_FOUND'
  | 'PLACE_TARGET_UNAVAILABLE'
  | 'CREATIVE_NOT_FOUND'
  | 'SIGNAL_NOT_FOUND'
  | 'SIGNAL_TARGETING_INCOMPATIBLE'
  | 'SESSION_NOT_FOUND'
  | 'PLAN_NOT_FOUND'
  | 'REFERENCE_NOT_FOUND'
  | 'SESSION_TERMINATED'
  | 'VALIDATION_ERROR'
  | 'PRODUCT_EXPIRED'
  | 'PROPOSAL_NOT_COMMITTED'
  | 'PROPOSAL_NOT_FOUND'
  | 'MULTI_FINALIZE_UNSUPPORTED'
  | 'IO_REQUIRED'
  | 'TERMS_REJECTED'
  | 'BIDDING_PLACEMENT_CONFLICT'
  | 'AMBIGUOUS_BIDDING_POLICY'
  | 'CONFLICTING_SELECTORS'
  | 'REQUOTE_REQUIRED'
  | 'VERSION_UNSUPPORTED'
  | 'CAMPAIGN_SUSPENDED'
  | 'GOVERNANCE_UNAVAILABLE'
  | 'PERMISSION_DENIED'
  | 'SCOPE_INSUFFICIENT'
  | 'READ_ONLY_SCOPE'
  | 'FIELD_NOT_PERMITTED'
  | 'PROVENANCE_REQUIRED'
  | 'PROVENANCE_DIGITAL_SOURCE_TYPE_MISSING'
  | 'PROVENANCE_SYNTHETIC_DEPICTION_MISSING'
  | 'PROVENANCE_DISCLOSURE_MISSING'
  | 'PROVENANCE_EMBEDDED_MISSING'
  | 'PROVENANCE_VERIFIER_NOT_ACCEPTED'
  | 'PROVENANCE_CLAIM_CONTRADICTED'
  | 'EVALUATOR_AGENT_NOT_ACCEPTED'
  | 'BILLING_NOT_SUPPORTED'
  | 'BILLING_NOT_PERMITTED_FOR_AGENT'
  | 'BILLING_OUT_OF_BAND'
  | 'PAYMENT_TERMS_NOT_SUPPORTED'
  | 'BRAND_REQUIRED'
  | 'AGENT_SUSPENDED'
  | 'AGENT_BLOCKED'
  | 'CREDENTIAL_IN_ARGS'
  | 'ACTION_NOT_ALLOWED'
  | 'PRIVATE_FIELD_IN_PUBLIC_PLACEMENT'
  | 'FORMAT_PROJECTION_FAILED'
  | 'FORMAT_DECLARATION_DIVERGENT'
  | 'FORMAT_DECLARATION_V1_AMBIGUOUS'
  | 'FORMAT_OPTION_UNRESOLVED'
  | 'FORMAT_DECLARATION_V1_LOSSY_MULTI_SIZE'
  | 'FORMAT_NOT_SUPPORTED'
  | 'PIXEL_TRACKER_LOSSY_DOWNGRADE'
  | 'PIXEL_TRACKER_UPGRADE_INFERRED'
  | 'STALE_RESPONSE'
  | 'FEED_FETCH_FAILED'
  | 'INVALID_FEED_FORMAT'
  | 'ITEM_VALIDATION_FAILED'
  | 'CATALOG_LIMIT_EXCEEDED'
  | 'INVALID_PRICING_OPTION'
  | 'INVALID_USAGE_DATA'
  | 'SIGNED_RESPONSE_ENVELOPE_EXPIRED'
  | 'SIGNED_RESPONSE_REQUEST_HASH_MISMATCH'
  | 'SIGNED_RESPONSE_TENANT_MISMATCH'
  | 'VAST_PARSE_FAILED'
  | 'VAST_VERSION_MISMATCH'
  | 'VAST_WRAPPER_DEPTH_EXCEEDED';

declare module 'adcp-codegen/runtime/internal' {
  interface ErrorCodes extends Record<ErrorCode, true> {}
}
