import { knownDelivery } from '../delivery/known.js';
import type { Asker } from '../delivery/read.js';
import { refreshDelivery } from '../delivery/remember.js';
import type { Line, MediaBuy } from '../model/buy.js';

export type ReportOf = (buy: MediaBuy, line: Line) => { totals: { spend: number } };

export async function readReports(seller: Asker, [buy]: [MediaBuy]): Promise<ReportOf> {
  await refreshDelivery(seller, [buy]);
  const known = await knownDelivery(seller, buy);
  return (_buy, line) => ({ totals: known.get(line.package.package_id) ?? { spend: 0 } });
}
