import { type Delivery, OutboxRefusal } from 'adcp-codegen/runtime';
import { isFinal } from '../base/errors.js';
import { liveAdServer } from '../ad-server/choose.js';
import { endBuy } from '../buys/end.js';
import { orderOf, reviewCreatives } from '../buys/order.js';
import { hasEnded } from '../buys/status.js';
import { lockBuy, readBuy } from '../buys/store.js';
import type { BuyRef } from '../model/outbox.js';

/** Brings the ad server to what the database holds. */
export const orderDelivery: Delivery<BuyRef> = {
  async deliver(ref, context) {
    const { signal, state: ids } = context;
    const buy = await readBuy(context, ref);
    const { creatives } = await reviewCreatives(buy, context);
    try {
      return await liveAdServer(context).putOrder({ ...orderOf(buy, creatives), ids }, { signal });
    } catch (error) {
      throw isFinal(error) ? new OutboxRefusal(error.message) : error;
    }
  },

  // The ad server may still run an earlier revision. Ending the buy sends it one that stops it.
  async onRefused(ref, reason, context) {
    const buy = await lockBuy(context, ref);
    if (!hasEnded(buy)) await endBuy(context, buy, reason);
  },
};
