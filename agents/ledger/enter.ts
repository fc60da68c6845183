import { isDeepStrictEqual } from 'node:util';
import { refusalOf, refuse } from '../base/errors.js';
import { capacityOf } from '../catalogue/inventory.js';
import { insertEntries, release } from '../db/ledger-rows.js';
import { lock } from '../db/lock.js';
import { type Line, type MediaBuy, sameLine, stopOf } from '../model/buy.js';
import {
  entriesOf,
  type Holder,
  impressionsOf,
  type LedgerEntry,
  productIdOf,
} from '../model/ledger.js';
import type { Seller } from '../model/services.js';
import { tellStaff } from '../staff/tell.js';
import { checkCredit, hasCreditLimit, lockCredit } from './credit.js';
import { checkCapacity, type Demand } from './inventory.js';
import { releaseAmendments } from './store.js';

/** A state of a buy that is to be promised. */
export interface Posting {
  buy: MediaBuy;
  /** The buy as it is booked, unless it is new. */
  before?: MediaBuy;
  /** Default: the buy itself, as booked. */
  holder?: Holder;
  /** The task or proposal whose hold this takes over. */
  replaces?: string;
  /** The buy without what the seller already owes it. Only this must fit; the staff hear if the rest does not. */
  asked?: MediaBuy;
}

/**
 * The one way into the ledger. Throws, and writes nothing, if the buy would take more than there is
 * of a product or of its buyer's credit. Call it in a transaction.
 */
export async function enter(seller: Seller, posting: Posting): Promise<void> {
  const { buy, before, holder, replaces, asked } = posting;
  const entries = entriesOf(buy, holder);
  if (!before || replaces || !isDeepStrictEqual(entries, entriesOf(before))) {
    await checkRoom(seller, { ...posting, buy: asked ?? buy }, { isBinding: true });
    if (asked) await warnIfOversold(seller, posting);
    if (before || replaces) await release(seller.db, buy.callerId, holdersOf(posting));
    await insertEntries(seller.db, entries);
  }
  if (before && !holder) await releaseAmendments(seller.db, buy);
}

/** Call it before entering several buys in one transaction, so that the locks keep their order. */
export async function lockForAll(
  seller: Seller,
  callerId: string,
  buys: MediaBuy[],
): Promise<void> {
  await lockCredit(seller, callerId);
  const productIds = new Set(buys.flatMap((buy) => buy.lines.map(productIdOf)));
  for (const productId of [...productIds].sort()) await lock(seller.db, `product:${productId}`);
}

/** Unless `isBinding`, it takes no lock, and tells only how things stand now. */
export async function checkRoom(
  seller: Seller,
  posting: Posting,
  { isBinding = false } = {},
): Promise<void> {
  const { buy, before, holder } = posting;
  if (buy.sandbox || (buy.simulated && seller.services.adServers.live)) return;
  const entries = entriesOf(buy, holder);
  const replaces = holdersOf(posting);

  // Locks are taken in one order everywhere: the buyer's credit, and then the products by id.
  if (owesMore(buy, before) && (await hasCreditLimit(seller, buy.callerId))) {
    if (isBinding) await lockCredit(seller, buy.callerId);
    await checkCredit(seller, entries, replaces);
  }
  const wanted = countedProducts(seller, posting, entries);
  for (const productId of [...wanted.keys()].sort()) {
    if (isBinding) await lock(seller.db, `product:${productId}`);
    await checkCapacity(seller, {
      ...wanted.get(productId)!,
      entries: entries.filter((entry) => entry.productId === productId),
      replaces,
    });
  }
}

async function warnIfOversold(seller: Seller, posting: Posting): Promise<void> {
  if (!(await refusalOf(() => checkRoom(seller, posting)))) return;
  const { id } = posting.buy;
  await tellStaff(seller, {
    key: `oversold/${id}`,
    text: `${id} has lost time, and what it is still due no longer fits in the inventory.`,
    path: `/buys/${id}`,
  });
}

function holdersOf({ buy, holder, replaces }: Posting): string[] {
  return [holder?.holder ?? buy.id, ...(replaces ? [replaces] : [])];
}

/** A fee, or spend that is reported late, also makes a buyer owe more. Neither can be refused. */
function owesMore(buy: MediaBuy, before: MediaBuy | undefined): boolean {
  return buy.lines.some((line) => {
    if (stopOf(line, buy)) return false;
    const old = sameLine(line, before);
    if (!old || stopOf(old, before!)) return true;
    const runsAgain = old.spend?.isSettled === true && !line.spend?.isSettled;
    return runsAgain || line.package.budget > old.package.budget;
  });
}

/** The capacity of each counted product of which the buy takes more than it did. */
function countedProducts({ services }: Seller, posting: Posting, entries: LedgerEntry[]) {
  const { buy, before, holder, replaces } = posting;
  const { catalogue } = services;
  const had = before ? entriesOf(before) : [];
  const capacities = new Map<string, Pick<Demand, 'capacity' | 'isByCategory'>>();
  for (const [index, entry] of entries.entries()) {
    const { productId: product_id, packageId, start, end, dailyImpressions } = entry;
    const line = buy.lines[index]!;
    const old = had.find((each) => each.packageId === packageId);
    const oldLine = sameLine(line, before);
    const lacksGoal = !hasGoal(line) && (!oldLine || hasGoal(oldLine));
    const isWithin =
      old && start >= old.start && end <= old.end && dailyImpressions <= old.dailyImpressions;
    if ((isWithin && !lacksGoal) || stopOf(line, buy)) continue;
    // A product that `priceProducts` made up is not in the catalogue.
    const product = catalogue.products.find((each) => each.product_id === product_id);
    const exclusivity = product?.exclusivity ?? line.terms.exclusivity;
    const capacity = capacityOf(catalogue, { product_id, exclusivity });
    const isByCategory = exclusivity === 'category';
    if (!capacity && !isByCategory) continue;
    // Only an order can name an industry. Without one, a buy excludes every other brand.
    if (isByCategory && !entry.category && !before && !replaces && holder?.kind !== 'proposed') {
      const message = `${product_id} takes one advertiser of each industry. Name yours.`;
      refuse('INVALID_REQUEST', message, 'advertiser_industry');
    }
    if (lacksGoal && capacity && capacity.slots === undefined) {
      const message = `${line.package.product_id} is counted by impressions. Give the package an impressions goal.`;
      refuse('INVALID_REQUEST', message);
    }
    capacities.set(product_id, { capacity: capacity ?? {}, isByCategory });
  }
  return capacities;
}

function hasGoal(line: Line): boolean {
  return impressionsOf(line) !== undefined;
}
