import type { AccountContext, AccountReference } from 'adcp-codegen/runtime';
import type {
  AccountStatus,
  BusinessEntity,
  CreativeAsset,
  DeliveryType,
  Format,
  GetProductsRequest,
  MeasurementTerms,
  MediaBuyAvailableAction,
  MediaBuyStatus,
  MediaBuyValidAction,
  PricingOption,
  Product,
  Targeting,
} from '../spec/index.js';
import type { Problem } from '../base/errors.js';
import type { Account } from './account.js';
import type { Line, MediaBuy, Review } from './buy.js';
import type { Offer, ProductFormats } from './catalogue.js';
import type { Creative, Verdict } from './creative.js';
import type { CoreServices, Supported } from './services.js';
import type { Clearance } from './governance.js';
import type { PackageOrder } from './order.js';
import type { BriefTerms, Plan, Wish } from './proposal.js';

export type Awaitable<Value> = Value | Promise<Value>;

/** Who is asking. Without a key, `caller.id` is empty and there is no account. */
export interface Visit extends Pick<AccountContext, 'db' | 'caller' | 'services' | 'transaction'> {
  account: Account | undefined;
}

export type AccountLookup = Pick<AccountContext, 'db' | 'caller' | 'services'>;

/** What only you can decide. */
export interface Decisions {
  /** The products and prices for this buyer. Return the list itself where all get the same. */
  priceProducts(products: Product[], visit: Visit): Awaitable<Product[]>;
  /** Puts the best answers to a brief first. Do not change the products: copy them. */
  rankProducts(
    products: Product[],
    brief: string,
    preferred?: readonly DeliveryType[],
  ): Awaitable<Product[]>;
  /** The status that an account has when a buyer first names it. */
  firstStatus(account: Omit<Account, 'status'>): AccountStatus;
  /** Whether a person must approve an order of this product before it is booked. */
  needsApproval(product: Product, account: Account): boolean;
  /** Gets each new or changed creative that has passed the automatic checks. */
  reviewCreative(creative: CreativeAsset, account: Account): Awaitable<Verdict>;
}

export type { Clearance };

/** A buy that is being stored. `before` is absent for a new one. */
export interface Booking extends Pick<AccountContext, 'db'> {
  buy: MediaBuy;
  before?: MediaBuy;
  /** Whether any package is new, or has more money, time, quantity or other targeting. */
  takesMore: boolean;
}

export interface Outlook {
  forecast?: Product['forecast'];
  /** Values that have no inventory, such as `{ browser: ['safari'] }`. The product is offered without them. */
  unavailable?: Record<string, string[] | undefined>;
}

export type ActionRefusal = 'wrong_status' | 'not_supported_on_product';

/**
 * AdCP's rules, each of which you may replace. `coreRules` has ours, for yours to call. One whose
 * name starts with `check` throws an `AdcpError` to refuse the call; `path` starts its `field`.
 */
export interface ProtocolRules {
  /** Runs before every handler whose request names an account. */
  resolveAccount(
    reference: AccountReference,
    context: AccountContext,
  ): Promise<Account | undefined>;
  /** Finds a stored account. Another caller's account looks the same as a missing one. */
  lookUpAccount(reference: AccountReference, context: AccountLookup): Promise<Account | undefined>;
  /** The account that a brand and operator get on first use, not yet stored. */
  newAccount(reference: AccountReference, context: AccountLookup): Account | undefined;
  checkAccountStatus(account: Account, tool: string): void;
  /** Whether a new account waits for the staff, whatever `firstStatus` says. */
  mustWait(account: Account, services: CoreServices): boolean;

  offerFor(visit: Visit): Promise<Offer>;
  /** The products that pass the request's filters, each with the prices that do. */
  matchProducts(offer: Offer, request: GetProductsRequest): Product[];
  /** From AdCP 3.2: what a product can be expected to deliver under a search's targeting. */
  forecast(product: Product, targeting: Targeting): Awaitable<Outlook>;
  findPricing(product: Product, pricingOptionId: string): PricingOption | undefined;
  /** Narrows the product's formats to the package's choice. */
  selectFormats(request: PackageOrder, product: Product, path: string): ProductFormats;

  checkFlight(buy: MediaBuy): void;
  checkPrice(line: Line, buy: MediaBuy, path: string): void;
  checkImpressions(line: Line, buy: MediaBuy, path: string): void;
  checkDates(line: Line, buy: MediaBuy, path: string): void;
  checkGoals(line: Line, buy: MediaBuy, path: string): void;
  checkMeasurement(terms: MeasurementTerms | undefined, product: Product, path: string): void;
  checkTargeting(line: Line, supported: Supported, path: string): void;
  checkInvoiceRecipient(recipient: BusinessEntity, account: Account): void;
  /** Asks the account's governance agent, if it has one. */
  checkGovernance(clearance: Clearance): Promise<void>;
  /** Until when a buy's creatives may be added or replaced. */
  creativeDeadline(buy: MediaBuy): string;
  /** Asked of a running package that is to get more money, time, quantity or other targeting. */
  checkOffer(line: Line, offer: Offer, path: string): void;
  /**
   * For what you count or record yourself. It runs in the transaction that books a buy, changes its
   * terms or stops it, on every route, and never twice at once. Throwing refuses what `takesMore`.
   * A stop or a cut is done even so: the rule's writes are undone, and the staff are told.
   *
   * It is also tried, and its writes undone, for an order that is to wait and a proposal that is
   * finalized. Use only `db`, and call nothing slow.
   */
  onBooking?(booking: Booking): Awaitable<void>;

  /** Ours knows a few English phrases. A language model would go here. */
  readBrief(brief: string): Awaitable<BriefTerms>;
  /**
   * The plan that is proposed, from products that come best first. It is then checked like any
   * order, and against the buyer's constraints. Return nothing to propose nothing.
   */
  draftPlan(products: Product[], wish: Wish): Awaitable<Plan | undefined>;

  /** The state machine: where its creatives, its hold and the clock have brought a buy. */
  statusAt(buy: MediaBuy, time: string): MediaBuyStatus;
  /** Whether, and how, a buyer may do this to one package now. */
  resolveAction(
    action: MediaBuyValidAction,
    buy: MediaBuy,
    line: Line,
  ): MediaBuyAvailableAction | ActionRefusal;

  /** The automatic check of a creative's assets against its format. No file is fetched. */
  assetProblem(creative: CreativeAsset, format: Format | undefined): Problem | undefined;
  /** Whether a creative may run in one package. It is absent if it has not arrived yet. */
  reviewFor(line: Line, creativeId: string, creative: Creative | undefined): Review;
}

export interface Rules extends Decisions, ProtocolRules {}
