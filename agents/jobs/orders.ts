import { type Delivery, OutboxRefusal } from 'adcp-codegen/runtime';
import { liveAdServer } from '../ad-server/choose.js';
import { readTaken, servingAfter, type Taken, writeTaken } from '../ad-server/taken.js';
import { refusalOf } from '../base/errors.js';
import { now } from '../base/time.js';
import { wantedOrder } from '../buys/order.js';
import { hasten, schedule } from '../buys/schedule.js';
import { hasEnded } from '../buys/status.js';
import { lockBuy, readBuy } from '../buys/store.js';
import { declineNewer } from '../db/format.js';
import { lock } from '../db/lock.js';
import type { Order } from '../model/ad-server.js';
import { awaitsFigures, flightOf, type MediaBuy } from '../model/buy.js';
import type { BuyRef } from '../model/outbox.js';
import type { Seller } from '../model/services.js';
import { nextRefreshAt } from './refresh.js';
import { undoRefused, withOlderCreatives } from './undo.js';

/** From this attempt on, an order that fails is followed by its stops alone. */
const PLAIN_STOP_FROM = 3;

/** Brings the ad server to what the database holds. */
export const orderDelivery: Delivery<BuyRef> = {
  async deliver(ref, context) {
    const buy = await readBuy(context, ref);
    const taken = await lastTaken(context, buy);
    const wanted = withOlderCreatives(await wantedOrder(context, buy), buy, taken.order);
    let ids = taken.ids ?? context.state;
    // The first call may land without our hearing of it, and a stop must then be able to undo it.
    if (!taken.order) {
      Object.assign(taken, { order: wanted, serving: taken.serving ?? {} });
      await writeTaken(context.db, buy.id, taken);
    }

    const put = (order: Order, takenBuy: MediaBuy | undefined) =>
      refusalOf(async () => {
        const { signal } = context;
        const sentAt = now();
        ids = (await liveAdServer(context).putOrder({ ...order, ids }, { signal })) ?? ids;
        const serving = servingAfter(taken.serving ?? wholeFlights(buy), order, sentAt);
        await context.transaction(async (db) => {
          await lock(db, buy.scope);
          await writeTaken(db, buy.id, { ids, serving, order, buy: takenBuy });
          await wakeReaders(context, buy);
        });
      });

    const stop = stopFor(taken.order!, wanted, buy);
    const putWanted = async () => {
      declineNewer(buy);
      return put(wanted, buy);
    };
    const refusal = await putWanted().catch(async (error: unknown) => {
      // It may be failing on another change in the order, which must not hold up a stop.
      const isStopped =
        stop && context.attempt >= PLAIN_STOP_FROM && (await put(stop, taken.buy)) === undefined;
      if (isStopped && hasEnded(buy)) return undefined;
      throw error;
    });
    if (refusal === undefined) return ids;
    const stopRefusal = stop && (await put(stop, taken.buy));
    // An ad server that never took the buy has nothing to stop.
    if (stopRefusal !== undefined && (taken.buy ?? ids) !== undefined)
      throw new Error(`The ad server refused to stop the order: ${stopRefusal}`);
    if (hasEnded(buy)) return ids;
    throw new OutboxRefusal(refusal);
  },

  async onRefused(ref, reason, context) {
    const buy = await lockBuy(context, ref);
    if (!hasEnded(buy)) await undoRefused(context, buy, await lastTaken(context, buy), reason);
  },
};

/** Call it under the lock on the buy's scope, which those jobs hold when they set their next time. */
async function wakeReaders(seller: Seller, buy: MediaBuy): Promise<void> {
  const time = now();
  await hasten(
    'delivery_refresh',
    buy,
    seller,
    hasEnded(buy) || awaitsFigures(buy) ? time : nextRefreshAt(buy, time),
  );
  if (hasEnded(buy) && buy.reporting) await schedule('delivery_report', buy, seller);
}

/** Of a buy from before orders were recorded, only the buy itself was kept. */
async function lastTaken(seller: Seller, { id }: MediaBuy): Promise<Taken> {
  const taken = await readTaken(seller.db, id);
  if (taken.buy) taken.order ??= await wantedOrder(seller, structuredClone(taken.buy));
  return taken;
}

function wholeFlights(buy: MediaBuy) {
  return Object.fromEntries(
    buy.lines.map((line) => [line.package.package_id, flightOf(line, buy)]),
  );
}

/** The order that the ad server has, with nothing changed but what must stop. */
function stopFor(held: Order, wanted: Order, buy: MediaBuy): Order | undefined {
  const enabled = new Set(
    wanted.lineItems.filter((item) => item.isEnabled).map((item) => item.package.package_id),
  );
  const goesOn = (item: Order['lineItems'][number]) => enabled.has(item.package.package_id);
  if (!hasEnded(buy) && held.lineItems.every((item) => !item.isEnabled || goesOn(item)))
    return undefined;
  return {
    ...held,
    revision: wanted.revision,
    status: wanted.status,
    lineItems: held.lineItems.map((item) => ({
      ...item,
      isEnabled: item.isEnabled && goesOn(item),
    })),
  };
}
