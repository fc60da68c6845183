import { coreTool } from './project.js';
import type * as wire from './generated/types.js';

export const acceptProposal = coreTool<wire.AcceptProposalRequest, wire.AcceptProposalResponse>(
  'accept_proposal',
);
export const activateSignal = coreTool<wire.ActivateSignalRequest, wire.ActivateSignalResponse>(
  'activate_signal',
);
export const buyProducts = coreTool<wire.BuyProductsRequest, wire.BuyProductsResponse>(
  'buy_products',
);
export const checkGovernance = coreTool<wire.CheckGovernanceRequest, wire.CheckGovernanceResponse>(
  'check_governance',
);
export const controlMediaBuy = coreTool<wire.ControlMediaBuyRequest, wire.ControlMediaBuyResponse>(
  'control_media_buy',
);
export const createMediaBuy = coreTool<wire.CreateMediaBuyRequest, wire.CreateMediaBuyResponse>(
  'create_media_buy',
);
export const declineProposals = coreTool<
  wire.DeclineProposalsRequest,
  wire.DeclineProposalsResponse
>('decline_proposals');
export const getMediaBuyDelivery = coreTool<
  wire.GetMediaBuyDeliveryRequest,
  wire.GetMediaBuyDeliveryResponse
>('get_media_buy_delivery');
export const getMediaBuys = coreTool<wire.GetMediaBuysRequest, wire.GetMediaBuysResponse>(
  'get_media_buys',
);
export const getProducts = coreTool<wire.GetProductsRequest, wire.GetProductsResponse>(
  'get_products',
);
export const getSignals = coreTool<wire.GetSignalsRequest, wire.GetSignalsResponse>('get_signals');
export const listAccounts = coreTool<wire.ListAccountsRequest, wire.ListAccountsResponse>(
  'list_accounts',
);
export const listCreativeFormats = coreTool<
  wire.ListCreativeFormatsRequest,
  wire.ListCreativeFormatsResponse
>('list_creative_formats');
export const listCreatives = coreTool<wire.ListCreativesRequest, wire.ListCreativesResponse>(
  'list_creatives',
);
export const listProducts = coreTool<wire.ListProductsRequest, wire.ListProductsResponse>(
  'list_products',
);
export const providePerformanceFeedback = coreTool<
  wire.ProvidePerformanceFeedbackRequest,
  wire.ProvidePerformanceFeedbackResponse
>('provide_performance_feedback');
export const refineProposals = coreTool<wire.RefineProposalsRequest, wire.RefineProposalsResponse>(
  'refine_proposals',
);
export const reportUsage = coreTool<wire.ReportUsageRequest, wire.ReportUsageResponse>(
  'report_usage',
);
export const requestProposals = coreTool<
  wire.RequestProposalsRequest,
  wire.RequestProposalsResponse
>('request_proposals');
export const syncAccounts = coreTool<wire.SyncAccountsRequest, wire.SyncAccountsResponse>(
  'sync_accounts',
);
export const syncCreatives = coreTool<wire.SyncCreativesRequest, wire.SyncCreativesResponse>(
  'sync_creatives',
);
export const syncGovernance = coreTool<wire.SyncGovernanceRequest, wire.SyncGovernanceResponse>(
  'sync_governance',
);
export const updateMediaBuy = coreTool<wire.UpdateMediaBuyRequest, wire.UpdateMediaBuyResponse>(
  'update_media_buy',
);
