import { canonicalJson, type Database } from 'adcp-codegen/runtime/internal';
import type { Taken } from '../ad-server/taken.js';
import { refusalOf } from '../base/errors.js';
import { digest } from '../base/ids.js';
import { endBuy, pauseBuy } from '../buys/end.js';
import { wantedOrder } from '../buys/order.js';
import { leastBudgetFor } from '../buys/prices.js';
import { saveBuy } from '../buys/save.js';
import type { LineItem, Order } from '../model/ad-server.js';
import { flightOf, type Line, type MediaBuy, sameLine } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { tellStaff } from '../staff/tell.js';

/** The buy's own terms that the ad server sees, and the agreement that they rest on. */
const UNDONE = [
  'flight',
  'name',
  'poNumber',
  'dailyBudgetCap',
  'budgetCapTimezone',
  'bidding',
  'pacing',
  'accepted',
  'unquotedIds',
] as const satisfies (keyof MediaBuy)[];

/**
 * Takes a buy back to the last order that the ad server took, and ends one of which it took none.
 * Each step makes a new revision, and if that is refused too, the next step is tried.
 */
export async function undoRefused(seller: Seller, buy: MediaBuy, taken: Taken, why: string) {
  const tell = (text: string) =>
    tellStaff(seller, {
      key: `refused/${buy.id}`,
      text: `${text} ${why}`,
      path: `/buys/${buy.id}`,
    });
  if (!taken.buy) {
    await endBuy(seller, buy, why);
    return tell(`The ad server refused the new buy ${buy.id}.`);
  }

  const steps = [
    withTermsOf(taken.buy, buy, { keepsCuts: true }),
    await withoutNewCreatives(seller, buy, taken.order!, why),
    withTermsOf(taken.buy, buy, { keepsCuts: false }),
  ];
  const undone = steps.find((step) => termsOf(step) !== termsOf(buy));
  // It refused what it had already taken. The entry stays refused, for the staff to push.
  if (!undone) return tell(`The ad server refused ${buy.id}, in which nothing can be undone.`);

  const reason = `The ad server refused a change, which was undone: ${why}`;
  const save = async (db: Database) => {
    await saveBuy(seller, undone, { action: 'reverted', reason });
    const kept = undone.lines.map((line) => line.package.package_id);
    await db
      .deleteFrom('assignments')
      .where((where) => where.and({ scope: buy.scope, media_buy_id: buy.id }))
      .where('package_id', 'not in', kept)
      .execute();
  };
  const obstacle = await refusalOf(() => seller.transaction(save));
  if (obstacle === undefined) return tell(`The ad server refused a change to ${buy.id}.`);
  // What the change gave up has been sold since.
  await pauseBuy(seller, buy, `The ad server refused a change that cannot be undone: ${why}`);
  return tell(`${buy.id} is paused: the ad server refused a change that cannot be undone.`);
}

/** No stop is ever undone. */
function withTermsOf(old: MediaBuy, buy: MediaBuy, { keepsCuts }: { keepsCuts: boolean }) {
  const rise = (line: Line) => line.package.budget - (sameLine(line, old)?.package.budget ?? 0);
  const isCut = keepsCuts && buy.lines.every((line) => rise(line) <= 0);
  const lines = old.lines.map((was): Line => {
    const line = sameLine(was, buy) ?? was;
    const { paused, canceled, cancellation, budget, impressions } = line.package;
    const least = leastBudgetFor(was.pricing, flightOf(was, old), was.package.bid_price);
    const staysCut = isCut && rise(line) < 0 && budget >= least;
    return {
      ...was,
      spend: line.spend,
      refusedCreatives: line.refusedCreatives,
      shortNotice: staysCut || canceled ? line.shortNotice : was.shortNotice,
      package: {
        ...was.package,
        ...(staysCut && { budget, impressions }),
        ...(paused && { paused }),
        ...(canceled && { canceled, cancellation, creative_assignments: undefined }),
      },
    };
  });
  const terms = Object.fromEntries(UNDONE.map((key) => [key, old[key]])) as Partial<MediaBuy>;
  return structuredClone({ ...buy, ...terms, lines, paused: buy.paused || old.paused });
}

/** A creative's content is the account's, and is not undone. This buy keeps to what it had. */
async function withoutNewCreatives(seller: Seller, buy: MediaBuy, held: Order, reason: string) {
  const next = structuredClone(buy);
  const { lineItems } = await wantedOrder(seller, next);
  for (const [index, line] of next.lines.entries()) {
    for (const creative of lineItems[index]!.creatives) {
      const older = creativeIn(held, lineItems[index]!, creative.creative_id);
      if (digest(older) === digest(creative)) continue;
      const refused = { digest: digest(creative), reason, hasOlder: older !== undefined };
      line.refusedCreatives = { ...line.refusedCreatives, [creative.creative_id]: refused };
    }
  }
  return next;
}

/** Puts back the content that the ad server has, where it refused the newer. */
export function withOlderCreatives(order: Order, buy: MediaBuy, held: Order | undefined): Order {
  for (const [index, item] of order.lineItems.entries()) {
    const { refusedCreatives: refused } = buy.lines[index]!;
    if (!refused) continue;
    item.creatives = item.creatives.flatMap((creative) =>
      refused[creative.creative_id]?.digest === digest(creative)
        ? (creativeIn(held, item, creative.creative_id) ?? [])
        : creative,
    );
  }
  return order;
}

function creativeIn(order: Order | undefined, { package: item }: LineItem, id: string) {
  const same = order?.lineItems.find((each) => each.package.package_id === item.package_id);
  return same?.creatives.find((creative) => creative.creative_id === id);
}

/** All of a buy that an undoing may change, as text. */
function termsOf(buy: MediaBuy): string {
  const { flight, name, poNumber, dailyBudgetCap, budgetCapTimezone, paused, lines } = buy;
  const items = lines.map(({ package: item, dailyBudgetCap: cap, refusedCreatives }) => [
    { ...item, paused: item.paused ?? false },
    cap ?? null,
    refusedCreatives ?? null,
  ]);
  return canonicalJson({
    flight,
    name,
    poNumber,
    dailyBudgetCap,
    budgetCapTimezone,
    paused,
    items,
  });
}
