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

/** `after` is the id up to which the creative's buys are done. */
export function queueRecheck(
  { outbox }: Seller,
  { scope, callerId }: Pick<Account, 'scope' | 'callerId'>,
  creative: Creative,
  progress: Pick<Recheck, 'after' | 'buyerId'>,
): Promise<void> {
  const creativeId = creative.asset.creative_id;
  const recheck = { callerId, scope, creativeId, version: versionOf(creative), ...progress };
  return outbox.put('creative_recheck', digest(scope, creativeId), recheck, { caller: callerId });
}

function versionOf({ asset, status, rejectionReason }: Creative): string {
  return digest(asset, status, rejectionReason);
}

/** Brings the buys that use a changed creative up to date, a few in each transaction. */
export const recheckJob: Job<Recheck> = {
  maxCallsPerCaller: 1,
  run: (recheck, context) =>
    context.commit(async (db) => {
      const { callerId, scope, creativeId, buyerId } = recheck;
      await lock(db, scope);
      const version = versionOf((await findCreative(db, scope, creativeId))!);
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
