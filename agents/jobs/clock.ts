import type { Job } from 'adcp-codegen/runtime';
import { saveBuy } from '../buys/save.js';
import { scheduleClock } from '../buys/schedule.js';
import { lockBuy } from '../buys/store.js';
import type { BuyRef } from '../model/outbox.js';

/** Makes a revision of what the clock did to a buy, so that the buyer and the ad server hear of it. */
export const clockJob: Job<BuyRef> = {
  maxCallsPerCaller: 1,
  run: (ref, context) =>
    context.commit(async () => {
      const buy = await lockBuy(context, ref);
      if (buy.status === buy.savedStatus) await scheduleClock(buy, context);
      else
        await saveBuy(context, buy, {
          action: buy.status === 'completed' ? 'completed' : 'activated',
        });
    }),
};
