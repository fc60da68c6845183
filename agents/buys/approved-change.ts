import { isDeepStrictEqual } from 'node:util';
import { refuse } from '../base/errors.js';
import { moneyText } from '../base/money.js';
import { now } from '../base/time.js';
import { flightOf, type MediaBuy, openLines, sameLine } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { checkQuote, salesIn } from './judge.js';
import { noteKnownSpend } from './spend.js';
import { hasEnded, hasStarted } from './status.js';
import { readBuy, refOf } from './store.js';

/**
 * The buy as a change that has waited makes it now. The buy ran on meanwhile, so this throws if it
 * has ended, begun or spent what the change counted on. Call it under the lock on the buy's scope.
 */
export async function approvedChange(seller: Seller, before: MediaBuy, asked: MediaBuy) {
  const current = await readBuy(seller, refOf(asked));
  if (hasEnded(current)) tooLate(`The buy is ${current.status}.`);
  const buy = withChange(current, before, asked);
  await noteKnownSpend(seller, buy);

  for (const old of openLines(current)) {
    const line = sameLine(old, buy)!;
    const { package_id: id, budget, cancellation } = line.package;
    const { start } = flightOf(old, current);
    const spent = line.spend?.amount ?? 0;
    if (cancellation) line.package.cancellation = { ...cancellation, canceled_at: now() };
    else if (hasStarted(current) && start <= now() && flightOf(line, buy).start !== start)
      tooLate(`Package ${id} has started.`);
    else if (budget < old.package.budget && budget < spent)
      tooLate(
        `Package ${id} has spent ${moneyText(spent, buy.currency)}, more than it would keep.`,
      );
  }
  const isAmendment = !isDeepStrictEqual(before.accepted, asked.accepted);
  if (!isAmendment) checkQuote({ before: current, buy, isSpendFresh: true }, salesIn(buy, current));
  return buy;
}

function tooLate(reason: string): never {
  refuse('INVALID_STATE', `${reason} Reject the change.`);
}

/** Any change of terms ends the wait, but the buy's creatives, pace and status may have moved on. */
function withChange(current: MediaBuy, before: MediaBuy, asked: MediaBuy): MediaBuy {
  const lines = asked.lines.map((line) => {
    const [is, was] = [sameLine(line, current), sameLine(line, before)];
    if (!is || !was) return line;
    return { ...merged(is, was, line), package: merged(is.package, was.package, line.package) };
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
