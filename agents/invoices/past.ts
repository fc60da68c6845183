import type { Database } from 'adcp-codegen/runtime';
import { type Difference, readHistory } from '../buys/history.js';
import type { Line, MediaBuy } from '../model/buy.js';

type DatedChange = Difference & { at: string };

/** What a buy's history says of one package, as far as a bill depends on it. */
export interface Past {
  /** Each with the budget that it replaced. */
  cuts: { at: string; budget: number }[];
  /** Nothing if it was not booked yet. `fee` is given only if the fee has changed since. */
  at(time: string): { line: Line; buy: MediaBuy; fee?: number } | undefined;
}

/** Oldest first. */
export async function changesTo(db: Database, buy: MediaBuy): Promise<DatedChange[]> {
  const entries = (await readHistory(db, buy, buy.revision)).reverse();
  return entries.flatMap(({ timestamp: at, changes = [] }) =>
    changes.map((change) => ({ ...change, at })),
  );
}

export function pastOf(line: Line, buy: MediaBuy, changes: DatedChange[]): Past {
  const ofBuy = changes.filter(({ packageId }) => packageId === undefined);
  const own = changes.filter(({ packageId }) => packageId === line.package.package_id);
  return {
    cuts: own
      .filter(({ field, from, to }) => field === 'budget' && Number(from) > Number(to))
      .map(({ at, from }) => ({ at, budget: Number(from) })),
    at(time) {
      const was = <Value>(list: DatedChange[], name: string, current: Value) => {
        const next = list.find(({ field, at }) => field === name && at >= time);
        return next ? (next.from as Value | undefined) : current;
      };
      const budget = was(own, 'budget', line.package.budget);
      if (budget === undefined) return undefined;
      const start_time = was(own, 'start_time', line.package.start_time);
      const end_time = was(own, 'end_time', line.package.end_time);
      const flight = {
        start: was(ofBuy, 'start_time', buy.flight.start)!,
        end: was(ofBuy, 'end_time', buy.flight.end)!,
      };
      const fee = was<number | 'unchanged'>(own, 'cancellation_fee', 'unchanged') ?? 0;
      return {
        line: { ...line, package: { ...line.package, budget, start_time, end_time } },
        buy: { ...buy, flight, status: was(ofBuy, 'status', buy.status)! },
        fee: fee === 'unchanged' ? undefined : fee,
      };
    },
  };
}
