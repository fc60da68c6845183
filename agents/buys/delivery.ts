import { type Asker, readDelivery } from '../delivery/read.js';
import type { PackageReport } from '../model/ad-server.js';
import type { Line, MediaBuy } from '../model/buy.js';

export type ReportOf = (buy: MediaBuy, line: Line) => PackageReport;

export async function readReports(seller: Asker, buys: MediaBuy[]): Promise<ReportOf> {
  const reading = await readDelivery(seller, buys, { signal: seller.signal });
  const nothing = { totals: { impressions: 0, spend: 0 }, daily: [] };
  return (buy, line) => reading.of(buy, line) ?? { packageId: line.package.package_id, ...nothing };
}
