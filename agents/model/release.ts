import type { AccountReference, AdcpContext, Scenario, TaskKey } from 'adcp-codegen/runtime';
import type {
  CreateMediaBuyRequest,
  CreativeAsset,
  CreativeAssignment,
  GetProductsRequest,
  PackageRequest,
  Product,
  SyncAccountsRequest,
  SyncCreativesRequest,
  UpdateMediaBuyRequest,
} from '../spec/index.js';
import type { Problem } from '../base/errors.js';
import type { Account } from './account.js';
import type { Line, MediaBuy } from './buy.js';
import type { Seller } from './services.js';
import type { Offer } from './catalogue.js';

type AccountSettings = SyncAccountsRequest['accounts'][number];

/** A call that names an account. */
export type BuyerCall = AdcpContext<{ account: object }>;

/**
 * The points at which a release after AdCP 3.1 adds to the core. `release.ts` fills them in for
 * your spec. A view returns the fields that the release adds to that part of a reply.
 */
export interface Release {
  /** Its tools that need no key. */
  anonymous?: readonly string[];
  scenarios?: Record<string, Scenario>;

  /** Reads a search for products, before the catalogue is asked. */
  search?(request: GetProductsRequest, context: AdcpContext): Promise<Search>;
  /** The filters of a search that its `matchProducts` answers. */
  productFilters?: readonly string[];
  unsupportedCreativeFilters?: readonly string[];

  /** The order that a request makes of the proposal that it names. */
  planProposal?(request: CreateMediaBuyRequest, context: BuyerCall): Promise<PlannedOrder>;
  /** Takes what the request says of a whole new buy, before the buy has packages. */
  startBuy?(buy: MediaBuy, request: CreateMediaBuyRequest, context: BuyerCall): void;
  /** Gives the request for a new package with all that it inherits filled in. */
  readPackage?(request: PackageRequest, buy: MediaBuy, path: string): PackageRequest;
  /** Takes the rest of what the request says of a new package, before the package is checked. */
  finishLine?(line: Line, order: LineOrder, context: BuyerCall): void;
  /** Applies its part of an update to the buy, and says the rest in terms of packages. */
  startUpdate?(
    buy: MediaBuy,
    request: UpdateMediaBuyRequest,
    context: BuyerCall,
  ): UpdateMediaBuyRequest;
  /** Throws if the terms agreed for a buy do not let its buyer make this change. */
  checkChange?(before: MediaBuy, after: MediaBuy): void;
  /** Ends the task of an order that was made with one of its tools. */
  completeOrder?(key: TaskKey, buy: MediaBuy, seller: Seller): Promise<void>;

  /** What else in an entry of `sync_accounts` names the account. */
  accountQualifiers?(settings: AccountSettings): AccountReference;
  settingsProblems?(settings: AccountSettings): Problem[];
  /** The changes to packages' creatives that a sync lists in order. All are made, or none. */
  assignmentSteps?(request: SyncCreativesRequest): AssignmentStep[];
  creativeProblem?(creative: CreativeAsset): Problem | undefined;

  accountView?(account: Account): object;
  creativeView?(creative: CreativeAsset): object;
  /** In every reply about a buy. */
  summaryView?(buy: MediaBuy): object;
  /** In the reply to `create_media_buy`. */
  confirmationView?(buy: MediaBuy): object;
  /** In `get_media_buys`. */
  statusView?(buy: MediaBuy, context: AdcpContext): object;
  /** `buyerRelease` is absent outside a buyer's call. */
  packageView?(line: Line, buy: MediaBuy, buyerRelease?: string): object;
}

export interface Search {
  /** Turns the products that the catalogue found into those that the buyer gets. */
  finish(products: Product[], offer: Offer): Promise<Product[]>;
  view: object;
  warnings?: Problem[];
}

/** A buy that has passed the checks, and is not stored yet. */
export interface PlannedOrder {
  buy: MediaBuy;
  /** Runs in the transaction that takes the order, under the lock on the buy's scope. */
  onTaken?(): Promise<unknown>;
}

export interface AssignmentStep {
  packageId: string;
  remove?: string;
  add?: CreativeAssignment;
  field: string;
}

export interface LineOrder {
  request: PackageRequest;
  product: Product;
  buy: MediaBuy;
  path: string;
}
