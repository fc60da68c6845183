import type { PackageUpdate, UpdateMediaBuyRequest } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { sum } from '../base/numbers.js';
import { checkAllowed } from '../buys/actions.js';
import { type Line, type MediaBuy, openLines } from '../model/buy.js';
import type { BuyerCall } from '../model/release.js';
import { patched } from '../targeting/configured.js';
import { bidUnder, checkPolicy } from './bidding.js';
import { split } from './budgets.js';
import { setCap, setCapTimezone } from './caps.js';
import { checkAllocation, paceOf } from './purchase.js';
import { patchesTargeting } from '../base/releases.js';

/** Applies what AdCP 3.2 adds to an update, and turns what concerns all packages into their updates. */
export function startUpdate(
  buy: MediaBuy,
  request: UpdateMediaBuyRequest,
  context: BuyerCall,
): UpdateMediaBuyRequest {
  checkAllocation(request);
  checkPolicy(request.bidding, '');
  buy.name = request.name ?? buy.name;
  buy.pacing = request.pacing ?? buy.pacing;
  if (request.bidding !== undefined) buy.bidding = request.bidding ?? undefined;
  setCapTimezone(buy, request.budget_cap_timezone, context);
  changeCap(buy, undefined, request.daily_budget_cap, '', context);

  const sent: PackageUpdate[] = totalled(buy, request);
  const concernsAll = request.pacing !== undefined || request.bidding !== undefined;
  const others = concernsAll
    ? openLines(buy).filter(
        (line) => !sent.some((each) => each.package_id === line.package.package_id),
      )
    : [];
  const updates = [...sent, ...others.map((line) => ({ package_id: line.package.package_id }))];
  const packages = updates.map((update, index) => {
    const line = openLines(buy).find((each) => each.package.package_id === update.package_id);
    return line && !('canceled' in update)
      ? controlLine(line, update, { buy, request, path: `packages[${index}].` }, context)
      : update;
  });
  return { ...request, packages } as UpdateMediaBuyRequest;
}

function controlLine(
  line: Line,
  update: PackageUpdate,
  { buy, request, path }: { buy: MediaBuy; request: UpdateMediaBuyRequest; path: string },
  context: BuyerCall,
): PackageUpdate {
  if (update.budget === null)
    refuse('INVALID_REQUEST', 'A package needs a budget.', `${path}budget`);
  changeCap(buy, line, update.daily_budget_cap, path, context);

  checkPolicy(update.bidding, path);
  if (update.bidding !== undefined) line.bidding = update.bidding ?? undefined;
  if (update.bid_price !== undefined)
    line.bidding = buy.bidding && { bid_amount: update.bid_price };
  const hasNewPolicy =
    update.bidding !== undefined || (request.bidding !== undefined && !line.bidding);
  const bid_price =
    update.bid_price ??
    (hasNewPolicy ? bidUnder(line.bidding ?? buy.bidding, line, path) : undefined);

  const { targeting_overlay: overlay } = update;
  const targeting_overlay =
    overlay && patchesTargeting(context.release)
      ? patched(line.package.targeting_overlay, overlay)
      : overlay;
  return {
    ...update,
    bid_price,
    targeting_overlay,
    pacing: paceOf(update.pacing, buy, path),
  } as PackageUpdate;
}

/** A tighter cap is a cut, and a looser one only changes the pace of a budget that was agreed. */
function changeCap(
  buy: MediaBuy,
  line: Line | undefined,
  cap: number | null | undefined,
  path: string,
  context: BuyerCall,
): void {
  const holder = line ?? buy;
  const old = holder.dailyBudgetCap ?? Infinity;
  setCap(holder, cap, { buy, path }, context);
  const next = holder.dailyBudgetCap ?? Infinity;
  if (next !== old)
    checkAllowed(
      next < old ? 'decrease_budget' : 'update_pacing',
      buy,
      context.services.rules,
      line && [line],
    );
}

/** A total by itself scales every package. Beside packages, it must be what they come to. */
function totalled(
  buy: MediaBuy,
  { total_budget: total, packages, new_packages }: UpdateMediaBuyRequest,
): PackageUpdate[] {
  const updates: PackageUpdate[] = packages ?? [];
  if (!total) return updates;
  if (total.currency !== buy.currency)
    refuse('VALIDATION_ERROR', `The buy is in ${buy.currency}.`, 'total_budget.currency');

  const open = openLines(buy).map((line) => line.package);
  if (!packages && !new_packages) {
    if (open.length === 0) refuse('INVALID_STATE', 'The buy has no open package.', 'total_budget');
    const budgets = split(
      total.amount,
      open.map((item) => item.budget),
    );
    return open.map(({ package_id }, index) => ({ package_id, budget: budgets[index] }));
  }
  const kept = sum(open, ({ package_id, budget }) => {
    const update = updates.find((each) => each.package_id === package_id);
    return update?.canceled ? 0 : (update?.budget ?? budget);
  });
  const amount = sum([{ budget: kept }, ...(new_packages ?? [])], (item) => item.budget);
  if (amount !== total.amount)
    refuse('VALIDATION_ERROR', `The packages come to ${amount} ${buy.currency}.`, 'total_budget');
  return updates;
}
