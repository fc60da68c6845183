import { isSimulated } from '../ad-server/choose.js';
import type { MediaBuy } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import type { Figures, Flag } from './flags.js';
import { lifetimeOf, simulatedReports } from './read.js';
import type { Day } from './rows.js';

/** What a package has delivered in its life. Its days add up to its totals. */
export interface Known extends Figures {
  days: Day[];
  finalizedAt?: string;
}

/**
 * The figures that the ad server last gave, by package. Nothing is known yet of one that is absent.
 * It calls nobody, so it may be used in a transaction.
 */
export async function knownDelivery(seller: Seller, buy: MediaBuy): Promise<Map<string, Known>> {
  if (isSimulated(buy, seller)) {
    const period = lifetimeOf([buy]);
    const reports = await simulatedReports(seller, [buy], period);
    return new Map(
      buy.lines.map(({ package: { package_id } }) => {
        const { totals, daily: days = [], finalizedAt } = reports.get(package_id) ?? {};
        const { impressions = 0, spend = 0 } = totals ?? {};
        return [package_id, { impressions, spend, days, finalizedAt, asOf: period.end }];
      }),
    );
  }
  const rows = await storedRows(seller, buy.callerId, [buy.id]);
  return new Map(
    rows
      .filter((row) => row.days !== NO_FIGURES)
      .map(({ package_id, impressions, spend, as_of: asOf, finalized_at, days }) => {
        const finalizedAt = finalized_at ?? undefined;
        return [
          package_id,
          { impressions, spend, asOf, finalizedAt, days: JSON.parse(days) as Day[] },
        ];
      }),
  );
}

/** The `days` of a row that is there only for its flag. */
export const NO_FIGURES = 'null';

export function storedRows({ db }: Seller, callerId: string, mediaBuyIds: string[]) {
  return db
    .selectFrom('package_delivery')
    .selectAll()
    .where('caller_id', '=', callerId)
    .where('media_buy_id', 'in', mediaBuyIds)
    .execute();
}

/** The packages that the staff should look at, of all real buys or of one, latest first. */
export function flaggedDelivery({ db }: Pick<Seller, 'db'>, limit: number, buy?: MediaBuy) {
  return db
    .selectFrom('package_delivery')
    .select(['caller_id as callerId', 'media_buy_id as mediaBuyId', 'package_id as packageId'])
    .select('flag')
    .where('flag', 'is not', null)
    .$if(buy !== undefined, (query) =>
      query.where((where) => where.and({ caller_id: buy!.callerId, media_buy_id: buy!.id })),
    )
    .orderBy('as_of', 'desc')
    .limit(limit)
    .$narrowType<{ flag: Flag }>()
    .execute();
}
