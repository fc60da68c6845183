import { earlier, later } from '../base/time.js';
import type { Period } from '../model/ad-server.js';
import type { LedgerEntry } from '../model/ledger.js';

/** What is taken of one product at one moment. `impressions` is a rate, for a day. */
export interface Load {
  slots: number;
  impressions: number;
}

/** A time in which no entry begins or ends, with the load of each list of entries. */
export interface Stretch extends Period {
  loads: Load[];
}

const none = (): Load => ({ slots: 0, impressions: 0 });

/** Cuts the period wherever the load of any of the lists changes. It costs the same for any length. */
export function stretchesOf(period: Period, ...lists: LedgerEntry[][]): Stretch[] {
  const steps = lists.flatMap((entries, list) =>
    groupsOf(entries, (entry) => `${entry.mediaBuyId} ${entry.callerId}`)
      .flatMap(stepsOfBuy)
      .map((step) => ({ ...step, list })),
  );
  steps.sort((a, b) => (a.time < b.time ? -1 : Number(a.time > b.time)));

  const loads = lists.map(none);
  const stretches: Stretch[] = [];
  let start = period.start;
  const cutAt = (time: string) => {
    const end = earlier(time, period.end);
    if (end > start) stretches.push({ start, end, loads: loads.map((load) => ({ ...load })) });
    start = later(start, end);
  };
  for (const { time, list, slots, impressions } of steps) {
    cutAt(time);
    loads[list]!.slots += slots;
    loads[list]!.impressions += impressions;
  }
  cutAt(period.end);
  return stretches;
}

export function peakOf(period: Period, entries: LedgerEntry[]): Load {
  return highest(stretchesOf(period, entries).map(({ loads }) => loads[0]!));
}

/** A buy will be either as it is booked or as a waiting change has it, so it takes the larger. */
function stepsOfBuy(entries: LedgerEntry[]): (Load & { time: string })[] {
  const states = groupsOf(entries, (entry) => entry.holder);
  const times = [...new Set(entries.flatMap(({ start, end }) => [start, end]))].sort();
  let last = none();
  return times.map((time) => {
    const load = highest(states.map((state) => loadAt(time, state)));
    const step = {
      slots: load.slots - last.slots,
      impressions: load.impressions - last.impressions,
    };
    last = load;
    return { time, ...step };
  });
}

function loadAt(time: string, entries: LedgerEntry[]): Load {
  const running = entries.filter(({ start, end }) => start <= time && time < end);
  const impressions = running.reduce((total, entry) => total + entry.dailyImpressions, 0);
  return { slots: running.length, impressions };
}

function highest(loads: Load[]): Load {
  return loads.reduce(
    (peak, load) => ({
      slots: Math.max(peak.slots, load.slots),
      impressions: Math.max(peak.impressions, load.impressions),
    }),
    none(),
  );
}

export function groupsOf(
  entries: LedgerEntry[],
  keyOf: (entry: LedgerEntry) => string,
): LedgerEntry[][] {
  const groups = new Map<string, LedgerEntry[]>();
  for (const entry of entries) {
    const key = keyOf(entry);
    if (groups.has(key)) groups.get(key)!.push(entry);
    else groups.set(key, [entry]);
  }
  return [...groups.values()];
}
