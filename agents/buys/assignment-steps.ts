import { refuse, withField } from '../base/errors.js';
import { bytesOf, limits, ReadBudget } from '../base/limits.js';
import { findCreative } from '../creatives/store.js';
import type { BuyerCall } from '../model/order.js';
import type { AssignmentStep } from '../creatives/operations.js';
import type { AffectedBuys } from './affected.js';
import type { Outcome } from './creative-sync.js';

/** Takes each step in turn, in memory. One that cannot be taken fails the whole call. */
export async function planSteps(
  steps: AssignmentStep[],
  outcomes: Map<string, Outcome>,
  buys: AffectedBuys,
  { db, account }: BuyerCall,
): Promise<void> {
  const budget = new ReadBudget(limits.maxOrderCreativeBytes);
  for (const { packageId, remove, add, field } of steps) {
    budget.check('assignments');
    const id = add?.creative_id ?? remove!;
    const outcome = outcomes.get(id) ?? {
      id,
      action: 'unchanged',
      creative: await findCreative(db, account.scope, id),
    };
    const creative =
      outcome.creative ??
      refuse('CREATIVE_NOT_FOUND', 'There is no such creative.', `${field}.creative_id`);
    budget.spend(bytesOf(creative));
    outcomes.set(id, outcome);

    await buys.load(packageId);
    withField(field, () => {
      if (remove !== undefined) buys.unassign(packageId, remove, add !== undefined);
      if (add) buys.assign(packageId, add, creative);
    });
    if (add) (outcome.assignedTo ??= []).push(packageId);
  }
}
