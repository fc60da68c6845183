import type { ToolDefinition } from 'adcp-codegen/runtime/internal';
import * as tables from './fields/index.js';
import { validateAcceptProposalRequest } from './validators/media-buy/accept-proposal-request.js';
import { validateActivateSignalRequest } from './validators/signals/activate-signal-request.js';
import { validateBuyProductsRequest } from './validators/media-buy/buy-products-request.js';
import { validateCheckGovernanceRequest } from './validators/governance/check-governance-request.js';
import { validateControlMediaBuyRequest } from './validators/media-buy/control-media-buy-request.js';
import { validateCreateMediaBuyRequest } from './validators/media-buy/create-media-buy-request.js';
import { validateDeclineProposalsRequest } from './validators/media-buy/decline-proposals-request.js';
import { validateGetMediaBuyDeliveryRequest } from './validators/media-buy/get-media-buy-delivery-request.js';
import { validateGetMediaBuysRequest } from './validators/media-buy/get-media-buys-request.js';
import { validateGetProductsRequest } from './validators/media-buy/get-products-request.js';
import { validateGetSignalsRequest } from './validators/signals/get-signals-request.js';
import { validateListAccountsRequest } from './validators/account/list-accounts-request.js';
import { validateListCreativeFormatsRequest } from './validators/media-buy/list-creative-formats-request.js';
import { validateListCreativesRequest } from './validators/creative/list-creatives-request.js';
import { validateListProductsRequest } from './validators/media-buy/list-products-request.js';
import { validateProvidePerformanceFeedbackRequest } from './validators/media-buy/provide-performance-feedback-request.js';
import { validateRefineProposalsRequest } from './validators/media-buy/refine-proposals-request.js';
import { validateReportUsageRequest } from './validators/account/report-usage-request.js';
import { validateRequestProposalsRequest } from './validators/media-buy/request-proposals-request.js';
import { validateSyncAccountsRequest } from './validators/account/sync-accounts-request.js';
import { validateSyncCreativesRequest } from './validators/creative/sync-creatives-request.js';
import { validateSyncGovernanceRequest } from './validators/account/sync-governance-request.js';
import { validateUpdateMediaBuyRequest } from './validators/media-buy/update-media-buy-request.js';

type Checks = Required<Pick<ToolDefinition['request'], 'validate' | 'fields'>>;

export const requests: Record<string, Checks> = {
  accept_proposal: { validate: validateAcceptProposalRequest, fields: tables.fieldsOfAcceptProposalRequest },
  activate_signal: { validate: validateActivateSignalRequest, fields: tables.fieldsOfActivateSignalRequest },
  buy_products: { validate: validateBuyProductsRequest, fields: tables.fieldsOfBuyProductsRequest },
  check_governance: { validate: validateCheckGovernanceRequest, fields: tables.fieldsOfCheckGovernanceRequest },
  control_media_buy: { validate: validateControlMediaBuyRequest, fields: tables.fieldsOfControlMediaBuyRequest },
  create_media_buy: { validate: validateCreateMediaBuyRequest, fields: tables.fieldsOfCreateMediaBuyRequest },
  decline_proposals: { validate: validateDeclineProposalsRequest, fields: tables.fieldsOfDeclineProposalsRequest },
  get_media_buy_delivery: { validate: validateGetMediaBuyDeliveryRequest, fields: tables.fieldsOfGetMediaBuyDeliveryRequest },
  get_media_buys: { validate: validateGetMediaBuysRequest, fields: tables.fieldsOfGetMediaBuysRequest },
  get_products: { validate: validateGetProductsRequest, fields: tables.fieldsOfGetProductsRequest },
  get_signals: { validate: validateGetSignalsRequest, fields: tables.fieldsOfGetSignalsRequest },
  list_accounts: { validate: validateListAccountsRequest, fields: tables.fieldsOfListAccountsRequest },
  list_creative_formats: { validate: validateListCreativeFormatsRequest, fields: tables.fieldsOfListCreativeFormatsRequest },
  list_creatives: { validate: validateListCreativesRequest, fields: tables.fieldsOfListCreativesRequest },
  list_products: { validate: validateListProductsRequest, fields: tables.fieldsOfListProductsRequest },
  provide_performance_feedback: { validate: validateProvidePerformanceFeedbackRequest, fields: tables.fieldsOfProvidePerformanceFeedbackRequest },
  refine_proposals: { validate: validateRefineProposalsRequest, fields: tables.fieldsOfRefineProposalsRequest },
  report_usage: { validate: validateReportUsageRequest, fields: tables.fieldsOfReportUsageRequest },
  request_proposals: { validate: validateRequestProposalsRequest, fields: tables.fieldsOfRequestProposalsRequest },
  sync_accounts: { validate: validateSyncAccountsRequest, fields: tables.fieldsOfSyncAccountsRequest },
  sync_creatives: { validate: validateSyncCreativesRequest, fields: tables.fieldsOfSyncCreativesRequest },
  sync_governance: { validate: validateSyncGovernanceRequest, fields: tables.fieldsOfSyncGovernanceRequest },
  update_media_buy: { validate: validateUpdateMediaBuyRequest, fields: tables.fieldsOfUpdateMediaBuyRequest },
};

/** By the name of a tool or a webhook. */
export const replies: Record<string, Checks['fields']> = {
  accept_proposal: tables.acceptProposalFields,
  activate_signal: tables.activateSignalFields,
  buy_products: tables.buyProductsFields,
  check_governance: tables.checkGovernanceFields,
  control_media_buy: tables.controlMediaBuyFields,
  create_media_buy: tables.createMediaBuyFields,
  decline_proposals: tables.declineProposalsFields,
  get_adcp_capabilities: tables.getAdcpCapabilitiesFields,
  get_media_buy_delivery: tables.getMediaBuyDeliveryFields,
  get_media_buys: tables.getMediaBuysFields,
  get_products: tables.getProductsFields,
  get_signals: tables.getSignalsFields,
  get_task_status: tables.getTaskStatusFields,
  list_accounts: tables.listAccountsFields,
  list_creative_formats: tables.listCreativeFormatsFields,
  list_creatives: tables.listCreativesFields,
  list_products: tables.listProductsFields,
  list_tasks: tables.listTasksFields,
  provide_performance_feedback: tables.providePerformanceFeedbackFields,
  refine_proposals: tables.refineProposalsFields,
  report_usage: tables.reportUsageFields,
  request_proposals: tables.requestProposalsFields,
  sync_accounts: tables.syncAccountsFields,
  sync_creatives: tables.syncCreativesFields,
  sync_governance: tables.syncGovernanceFields,
  update_media_buy: tables.updateMediaBuyFields,
  CollectionListChangedWebhook: tables.fieldsOfCollectionListChangedWebhook,
  ArtifactWebhookPayload: tables.fieldsOfArtifactWebhookPayload,
  AccountStatusChangedWebhook: tables.fieldsOfAccountStatusChangedWebhook,
  CapabilitiesChangedWebhook: tables.fieldsOfCapabilitiesChangedWebhook,
  IndicatorsChangedWebhook: tables.fieldsOfIndicatorsChangedWebhook,
  McpWebhookPayload: tables.fieldsOfMcpWebhookPayload,
  WholesaleFeedWebhook: tables.fieldsOfWholesaleFeedWebhook,
  CreativeAssignmentChangedWebhook: tables.fieldsOfCreativeAssignmentChangedWebhook,
  CreativePurgedWebhook: tables.fieldsOfCreativePurgedWebhook,
  CreativeStatusChangedWebhook: tables.fieldsOfCreativeStatusChangedWebhook,
  PropertyListChangedWebhook: tables.fieldsOfPropertyListChangedWebhook,
  MediaBuyDeliveryWebhookResult: tables.fieldsOfMediaBuyDeliveryWebhookResult,
};
