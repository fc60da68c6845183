import type { Job } from 'adcp-codegen/runtime';
import { digest } from '../base/ids.js';
import { limits } from '../base/limits.js';
import { buysUsing } from '../creatives/assignments.js';
import { findCreative } from '../creatives/store.js';
import { lock } from '../db/lock.js';
import type { Account } from '../model/account.js';
import type { Creative } from '../model/creative.js';
import type { Recheck } from '../model/outbox.js';
import type { Seller } from '../model/services.js';
import { saveBuy } from './save.js';
import { readBuy } from './store.js';

export function queueRecheck(
  { outbox }: Seller,
  { scope, callerId }: Pick<Account, 'scope' | 'callerId'>,
  { asset: { creative_id: creativeId }, updatedAt: version }: Creative,
  buyerId: string | undefined,
): Promise<void> {
  const recheck = { callerId, scope, creativeId, version, after: '', buyerId };
  return outbox.put('creative_recheck', digest(scope, creativeId), recheck, { caller: callerId });
}

/** Brings the buys that use a changed creative up to date, a few in each transaction. */
export const recheckJob: Job<Recheck> = {
  maxCallsPerCaller: 1,
  run: (recheck, context) =>
    context.commit(async (db) => {
      const { callerId, scope, creativeId, buyerId } = recheck;
      await lock(db, scope);
      const version = (await findCreative(db, scope, creativeId))!.updatedAt;
      let after = version === recheck.version ? recheck.after : '';
      const ids = await buysUsing(db, recheck, creativeId, {
        after,
        limit: limits.maxBuysSavedAtOnce,
      });
      if (ids.length === 0) return;

      let bytes = 0;
      for (const mediaBuyId of ids) {
        if (bytes > limits.maxBytesRead) break;
        const buy = await readBuy(context, { callerId, mediaBuyId });
        // One that was saved since has seen this version already.
        if (buy.updatedAt <= version)
          bytes += await saveBuy(context, buy, { buyerId, action: 'updated_creatives' });
        after = mediaBuyId;
      }
      await context.outbox.put(
        'creative_recheck',
        context.key,
        { ...recheck, version, after },
        { caller: callerId },
      );
    }),
};
