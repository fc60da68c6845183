import type { PackageReport, Period } from '../model/ad-server.js';
import type { Seller } from '../model/services.js';
import { now } from '../base/time.js';
import type { Line, MediaBuy } from '../model/buy.js';
import { isSimulated, liveAdServer } from '../ad-server/choose.js';
import { SimulatedAdServer } from '../ad-server/simulated.js';

export type ReportOf = (buy: MediaBuy, line: Line) => PackageReport;

/** Asks each ad server once for all of its buys. The default period is their whole life. */
export async function readReports(
  seller: Seller & { signal: AbortSignal },
  buys: MediaBuy[],
  period: Period = lifetimeOf(buys),
): Promise<ReportOf> {
  const keyOf = (buy: MediaBuy) => ({ scope: buy.scope, mediaBuyId: buy.id });
  const simulated = buys.filter((buy) => isSimulated(buy, seller)).map(keyOf);
  const real = [];
  for (const buy of buys.filter((each) => !isSimulated(each, seller))) {
    real.push({ ...keyOf(buy), ids: (await seller.outbox.get('ad_server_order', buy.id))?.state });
  }
  const byId = (reports: PackageReport[]) => new Map(reports.map((each) => [each.packageId, each]));
  const madeUp = byId(
    simulated.length > 0 ? await new SimulatedAdServer(seller.db).report(simulated, period) : [],
  );
  const measured = byId(
    real.length > 0
      ? await liveAdServer(seller).report(real, period, { signal: seller.signal })
      : [],
  );
  return (buy, { package: { package_id: packageId } }) =>
    (isSimulated(buy, seller) ? madeUp : measured).get(packageId) ?? {
      packageId,
      totals: { impressions: 0, spend: 0 },
      daily: [],
    };
}

export function lifetimeOf(buys: MediaBuy[]): Period {
  const end = now();
  return { start: [end, ...buys.map((buy) => buy.createdAt)].sort()[0]!, end };
}
