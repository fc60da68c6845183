import type { ToolDefinition } from 'adcp-codegen/runtime/internal';
import { validator } from './support/validation.js';
import * as tables from './fields/index.js';
import { checkAcceptProposalRequest } from './validators/media-buy/accept-proposal-request.js';
import { checkActivateSignalRequest } from './validators/signals/activate-signal-request.js';
import { checkBuyProductsRequest } from './validators/media-buy/buy-products-request.js';
import { checkCheckGovernanceRequest } from './validators/governance/check-governance-request.js';
import { checkControlMediaBuyRequest } from './validators/media-buy/control-media-buy-request.js';
import { checkCreateMediaBuyRequest } from './validators/media-buy/create-media-buy-request.js';
import { checkDeclineProposalsRequest } from './validators/media-buy/decline-proposals-request.js';
import { checkGetMediaBuyDeliveryRequest } from './validators/media-buy/get-media-buy-delivery-request.js';
import { checkGetMediaBuysRequest } from './validators/media-buy/get-media-buys-request.js';
import { checkGetProductsRequest } from './validators/media-buy/get-products-request.js';
import { checkGetSignalsRequest } from './validators/signals/get-signals-request.js';
import { checkListAccountsRequest } from './validators/account/list-accounts-request.js';
import { checkListCreativeFormatsRequest } from './validators/media-buy/list-creative-formats-request.js';
import { checkListCreativesRequest } from './validators/creative/list-creatives-request.js';
import { checkListProductsRequest } from './validators/media-buy/list-products-request.js';
import { checkProvidePerformanceFeedbackRequest } from './validators/media-buy/provide-performance-feedback-request.js';
import { checkRefineProposalsRequest } from './validators/media-buy/refine-proposals-request.js';
import { checkReportUsageRequest } from './validators/account/report-usage-request.js';
import { checkRequestProposalsRequest } from './validators/media-buy/request-proposals-request.js';
import { checkSyncAccountsRequest } from './validators/account/sync-accounts-request.js';
import { checkSyncCreativesRequest } from './validators/creative/sync-creatives-request.js';
import { checkSyncGovernanceRequest } from './validators/account/sync-governance-request.js';
import { checkUpdateMediaBuyRequest } from './validators/media-buy/update-media-buy-request.js';

type Checks = Required<Pick<ToolDefinition['request'], 'validate' | 'fields'>>;

export const requests: Record<string, Checks> = {
  accept_proposal: { validate: validator(checkAcceptProposalRequest), fields: tables.fieldsOfAcceptProposalRequest },
  activate_signal: { validate: validator(checkActivateSignalRequest), fields: tables.fieldsOfActivateSignalRequest },
  buy_products: { validate: validator(checkBuyProductsRequest), fields: tables.fieldsOfBuyProductsRequest },
  check_governance: { validate: validator(checkCheckGovernanceRequest), fields: tables.fieldsOfCheckGovernanceRequest },
  control_media_buy: { validate: validator(checkControlMediaBuyRequest), fields: tables.fieldsOfControlMediaBuyRequest },
  create_media_buy: { validate: validator(checkCreateMediaBuyRequest), fields: tables.fieldsOfCreateMediaBuyRequest },
  decline_proposals: { validate: validator(checkDeclineProposalsRequest), fields: tables.fieldsOfDeclineProposalsRequest },
  get_media_buy_delivery: { validate: validator(checkGetMediaBuyDeliveryRequest), fields: tables.fieldsOfGetMediaBuyDeliveryRequest },
  get_media_buys: { validate: validator(checkGetMediaBuysRequest), fields: tables.fieldsOfGetMediaBuysRequest },
  get_products: { validate: validator(checkGetProductsRequest), fields: tables.fieldsOfGetProductsRequest },
  get_signals: { validate: validator(checkGetSignalsRequest), fields: tables.fieldsOfGetSignalsRequest },
  list_accounts: { validate: validator(checkListAccountsRequest), fields: tables.fieldsOfListAccountsRequest },
  list_creative_formats: { validate: validator(checkListCreativeFormatsRequest), fields: tables.fieldsOfListCreativeFormatsRequest },
  list_creatives: { validate: validator(checkListCreativesRequest), fields: tables.fieldsOfListCreativesRequest },
  list_products: { validate: validator(checkListProductsRequest), fields: tables.fieldsOfListProductsRequest },
  provide_performance_feedback: { validate: validator(checkProvidePerformanceFeedbackRequest), fields: tables.fieldsOfProvidePerformanceFeedbackRequest },
  refine_proposals: { validate: validator(checkRefineProposalsRequest), fields: tables.fieldsOfRefineProposalsRequest },
  report_usage: { validate: validator(checkReportUsageRequest), fields: tables.fieldsOfReportUsageRequest },
  request_proposals: { validate: validator(checkRequestProposalsRequest), fields: tables.fieldsOfRequestProposalsRequest },
  sync_accounts: { validate: validator(checkSyncAccountsRequest), fields: tables.fieldsOfSyncAccountsRequest },
  sync_creatives: { validate: validator(checkSyncCreativesRequest), fields: tables.fieldsOfSyncCreativesRequest },
  sync_governance: { validate: validator(checkSyncGovernanceRequest), fields: tables.fieldsOfSyncGovernanceRequest },
  update_media_buy: { validate: validator(checkUpdateMediaBuyRequest), fields: tables.fieldsOfUpdateMediaBuyRequest },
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
