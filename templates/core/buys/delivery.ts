import type { PackageReport, Period } from '../model/ad-server.js';
import type { Seller } from '../model/services.js';
import { now } from '../base/time.js';
import type { Line, MediaBuy } from '../model/buy.js';

export type ReportOf = (buy: MediaBuy, line: Line) => PackageReport;

/** Asks each ad server once for all of its buys. The default period is their whole life. */
export async function readReports(
  { services }: Seller,
  buys: MediaBuy[],
  period: Period = lifetimeOf(buys),
): Promise<ReportOf> {
  const read = async (kind: 'live' | 'sandbox') => {
    const orders = buys
      .filter((buy) => buy.sandbox === (kind === 'sandbox'))
      .map((buy) => ({ scope: buy.scope, mediaBuyId: buy.id }));
    const reports = orders.length > 0 ? await services.adServers[kind].report(orders, period) : [];
    return new Map(reports.map((report) => [report.packageId, report]));
  };
  const [live, sandbox] = await Promise.all([read('live'), read('sandbox')]);
  return (buy, { package: { package_id: packageId } }) =>
    (buy.sandbox ? sandbox : live).get(packageId) ?? {
      packageId,
      totals: { impressions: 0, spend: 0 },
      daily: [],
    };
}

export function lifetimeOf(buys: MediaBuy[]): Period {
  const end = now();
  return { start: [end, ...buys.map((buy) => buy.createdAt)].sort()[0]!, end };
}
