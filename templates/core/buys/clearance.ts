import { isSimulated } from '../ad-server/choose.js';
import type { Account } from '../model/account.js';
import { flightOf, type MediaBuy, openLines } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { orderOf, reviewCreatives } from './order.js';

const OPERATOR_WAIT_MS = 30_000;

/** Whether anyone outside is asked before this buy commits spend. */
export function needsClearance(buy: MediaBuy, _account: Account, seller: Seller): boolean {
  return !isSimulated(buy, seller) && seller.services.adServers.live?.checkOrder !== undefined;
}

/**
 * Asks all who may refuse a new buy, or a change from `before`, and throws if one does. They may
 * be slow, so call this outside a transaction.
 */
export async function clearOrder(
  buy: MediaBuy,
  before: MediaBuy | undefined,
  _account: Account,
  seller: Seller & { signal?: AbortSignal },
): Promise<void> {
  const adServer = isSimulated(buy, seller) ? undefined : seller.services.adServers.live;
  if (!adServer?.checkOrder || (before && !takesMore(buy, before))) return;
  const draft = { ...structuredClone(buy), revision: buy.revision + 1 };
  const { creatives } = await reviewCreatives(draft, seller);
  const signal = seller.signal ?? AbortSignal.timeout(OPERATOR_WAIT_MS);
  await adServer.checkOrder(orderOf(draft, creatives), { signal });
}

/** Stopping or cutting a buy needs nobody's leave. */
function takesMore(buy: MediaBuy, before: MediaBuy): boolean {
  return (
    buy.status !== 'canceled' &&
    openLines(buy).some((line) => {
      const old = before.lines.find((each) => each.package.package_id === line.package.package_id);
      if (!old) return true;
      const [was, is] = [flightOf(old, before), flightOf(line, buy)];
      return (
        line.package.budget > old.package.budget ||
        (line.package.impressions ?? 0) > (old.package.impressions ?? 0) ||
        is.start < was.start ||
        is.end > was.end ||
        JSON.stringify(line.package.targeting_overlay) !==
          JSON.stringify(old.package.targeting_overlay)
      );
    })
  );
}
