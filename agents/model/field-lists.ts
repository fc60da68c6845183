import type { FieldList, Treatment } from 'adcp-codegen/runtime';
import type * as wire from '../spec/index.js';

/** The requests, and the parts of requests, whose lists must name every field. */
export interface ListedSubjects {
  create_media_buy: wire.CreateMediaBuyRequest;
  buy_products: wire.BuyProductsRequest;
  accept_proposal: wire.AcceptProposalRequest;
  update_media_buy: wire.UpdateMediaBuyRequest;
  control_media_buy: wire.ControlMediaBuyRequest;
  package: wire.PackageRequest;
  purchase: wire.BuyProductsRequest['purchases'][number];
  package_update: wire.PackageUpdate;
  package_control: wire.PackageControl;
  creative_assignment: wire.CreativeAssignment;
  sync_creatives: wire.SyncCreativesRequest;
  get_products: wire.GetProductsRequest;
  criteria: wire.ProductDiscoveryCriteria;
  request_proposals: wire.RequestProposalsRequest;
  refinement: wire.ProposalRefinement;
  get_media_buys: wire.GetMediaBuysRequest;
  get_media_buy_delivery: wire.GetMediaBuyDeliveryRequest;
}

/** The keys of `fields`. */
export interface Subjects extends ListedSubjects {
  activate_signal: wire.ActivateSignalRequest;
  decline_proposals: wire.DeclineProposalsRequest;
  get_signals: wire.GetSignalsRequest;
  list_accounts: wire.ListAccountsRequest;
  list_creative_formats: wire.ListCreativeFormatsRequest;
  list_creatives: wire.ListCreativesRequest;
  list_products: wire.ListProductsRequest;
  provide_performance_feedback: wire.ProvidePerformanceFeedbackRequest;
  refine_proposals: wire.RefineProposalsRequest;
  report_usage: wire.ReportUsageRequest;
  sync_accounts: wire.SyncAccountsRequest;
  sync_governance: wire.SyncGovernanceRequest;
}

export type FieldChanges = { [Subject in keyof Subjects]?: FieldList<Subjects[Subject]> };

/** By tool, and then by a field's path without its indexes, as in `packages.catalogs`. */
export type FieldLists = Record<string, Map<string, Treatment> | undefined>;
