import { isDeepStrictEqual } from 'node:util';
import { refuse } from '../base/errors.js';
import { moneyText } from '../base/money.js';
import { now } from '../base/time.js';
import type { Period } from '../model/ad-server.js';
import { flightOf, type MediaBuy, openLines, sameLine } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { checkQuote, noteProgress } from './judge.js';
import { fitsDuration } from './prices.js';
import { noteKnownSpend } from './spend.js';
import { hasEnded, hasStarted } from './status.js';
import { readBuy, refOf } from './store.js';
import type { Approval } from './waiting.js';

/** The buy as an order or change that has waited makes it now. */
export async function asApprovedNow(seller: Seller, { buy, before }: Approval): Promise<MediaBuy> {
  if (before) return approvedChange(seller, before, structuredClone(buy));
  return startNow({ ...structuredClone(buy), createdAt: now() });
}

/** What was to begin while it waited takes, and pays for, only the time that is left. */
function startNow(buy: MediaBuy, current?: MediaBuy): MediaBuy {
  const time = now();
  const isLate = ({ start }: Period, was?: Period) => start < time && start !== was?.start;
  const late = openLines(buy).filter((line) => {
    const old = sameLine(line, current);
    return isLate(flightOf(line, buy), old && flightOf(old, current!));
  });
  if (isLate(buy.flight, current?.flight)) buy.flight = { ...buy.flight, start: time };
  for (const line of late) {
    if (flightOf(line, buy).start < time) line.package.start_time = time;
    delete line.due;
    if (!fitsDuration(line.pricing, flightOf(line, buy)))
      tooLate(`Too little of package ${line.package.package_id} is left for its price.`);
  }
  return buy;
}

/**
 * The buy ran on meanwhile, so this throws if it has ended, begun or spent what the change counted
 * on. Call it under the lock on the buy's scope.
 */
async function approvedChange(seller: Seller, before: MediaBuy, asked: MediaBuy) {
  const current = await readBuy(seller, refOf(asked));
  if (hasEnded(current)) tooLate(`The buy is ${current.status}.`);
  const buy = withChange(current, before, asked);
  await noteKnownSpend(seller, buy);

  for (const old of openLines(current)) {
    const line = sameLine(old, buy)!;
    const { package_id: id, budget, cancellation } = line.package;
    const [{ start, end }, flight] = [flightOf(old, current), flightOf(line, buy)];
    const spent = line.spend?.amount ?? 0;
    if (cancellation) line.package.cancellation = { ...cancellation, canceled_at: now() };
    else if (hasStarted(current) && start <= now() && flight.start !== start)
      tooLate(`Package ${id} has started.`);
    else if (flight.end < end && flight.end <= now())
      tooLate(`Package ${id} has run past the end that it would get.`);
    else if (budget < old.package.budget && budget < spent)
      tooLate(
        `Package ${id} has spent ${moneyText(spent, buy.currency)}, more than it would keep.`,
      );
  }
  noteProgress(startNow(buy, current), current);
  const isAmendment = !isDeepStrictEqual(before.accepted, asked.accepted);
  if (!isAmendment) checkQuote(buy, current);
  return buy;
}

function tooLate(reason: string): never {
  refuse('INVALID_STATE', `${reason} Reject it.`);
}

/** Any change of terms ends the wait, but the buy's creatives, pace and status may have moved on. */
function withChange(current: MediaBuy, before: MediaBuy, asked: MediaBuy): MediaBuy {
  const lines = asked.lines.map((line) => {
    const [is, was] = [sameLine(line, current), sameLine(line, before)];
    if (!is || !was) return line;
    const item = merged(is.package, was.package, line.package);
    return { ...merged(is, was, line), package: item, spend: is.spend, due: is.due };
  });
  const reporting =
    current.reporting && before.reporting && asked.reporting
      ? merged(current.reporting, before.reporting, asked.reporting)
      : (current.reporting ?? asked.reporting);
  return { ...merged(current, before, asked), lines, reporting };
}

/** `current`, with each field in which `after` differs from `before`. */
function merged<Value extends object>(current: Value, before: Value, after: Value): Value {
  const result = { ...current };
  for (const key of Object.keys({ ...before, ...after }) as (keyof Value)[])
    if (!isDeepStrictEqual(before[key], after[key])) result[key] = after[key];
  return result;
}
