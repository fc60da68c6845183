import { type AdcpContext, ToolError } from 'adcp-codegen/runtime';
import type { CreativeAction, SyncCreativesRequest } from '../spec/index.js';
import { problem, type Problem, refuseMoreThan } from '../base/errors.js';
import { bytesOf, limits, ReadBudget } from '../base/limits.js';
import { now } from '../base/time.js';
import { type Admission, isUnchanged } from '../creatives/admission.js';
import { findCreative, writeCreative } from '../creatives/store.js';
import type { Creative } from '../model/creative.js';
import type { AffectedBuys } from './affected.js';

type Context = AdcpContext<SyncCreativesRequest>;

/** What a sync does, or would do, to one creative. */
export interface Outcome {
  id: string;
  action: CreativeAction;
  /** Absent if the action is `failed` or `deleted`. */
  creative?: Creative;
  error?: Problem;
  assignedTo?: string[];
  assignmentErrors?: [packageId: string, message: string][];
}

export async function planUpsert(
  { id, creative, error }: Admission,
  { db, account }: Context,
): Promise<Outcome> {
  if (error) return { id, action: 'failed', error };
  const old = await findCreative(db, account.scope, id);
  if (!old) return { id, action: 'created', creative };
  if (isUnchanged(old, creative.asset)) return { id, action: 'unchanged', creative: old };
  return { id, action: 'updated', creative: { ...creative, createdAt: old.createdAt } };
}

/** `delete_missing`: archives the rest of the library, but for what running buys still use. */
export async function planArchiving(keptIds: Set<string>, buys: AffectedBuys, context: Context) {
  const rows = await context.db
    .selectFrom('creatives')
    .select('id')
    .where('scope', '=', context.account.scope)
    .where('status', '=', 'approved')
    .limit(limits.maxArchivedPerSync + keptIds.size + 1)
    .execute();
  const missing = rows.filter((row) => !keptIds.has(row.id));
  refuseMoreThan(limits.maxArchivedPerSync, missing.length, 'missing creatives');

  const outcomes: Outcome[] = [];
  const error = problem('INVALID_STATE', 'A running buy uses this creative.');
  for (const { id } of missing) {
    outcomes.push(
      (await buys.isInUse(id)) ? { id, action: 'failed', error } : { id, action: 'deleted' },
    );
  }
  return outcomes;
}

/** An assignment may name a creative from an earlier sync, which then gets an outcome too. */
export async function planAssignments(
  assignments: NonNullable<SyncCreativesRequest['assignments']>,
  outcomes: Map<string, Outcome>,
  buys: AffectedBuys,
  { db, account }: Context,
): Promise<void> {
  const budget = new ReadBudget(limits.maxOrderCreativeBytes);
  for (const { package_id, ...assignment } of assignments) {
    const id = assignment.creative_id;
    if (!outcomes.has(id)) {
      const creative = await findCreative(db, account.scope, id);
      const error = problem('CREATIVE_NOT_FOUND', 'There is no such creative.');
      outcomes.set(
        id,
        creative ? { id, action: 'unchanged', creative } : { id, action: 'failed', error },
      );
    }
    const outcome = outcomes.get(id)!;
    if (!outcome.creative) continue;
    // Each assignment reviews its creative anew, so each counts.
    budget.check('assignments');
    budget.spend(bytesOf(outcome.creative));
    await buys.load(package_id);
    try {
      buys.assign(package_id, assignment, outcome.creative);
      (outcome.assignedTo ??= []).push(package_id);
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      // The spec allows only these characters in the keys.
      (outcome.assignmentErrors ??= []).push([
        package_id.replaceAll(/[^\w-]|^$/g, '_'),
        error.message,
      ]);
    }
  }
}

export async function applyOutcome(
  { id, action, creative }: Outcome,
  buys: AffectedBuys,
  { db, account }: Context,
): Promise<void> {
  if (action === 'deleted') {
    const old = await findCreative(db, account.scope, id);
    await writeCreative(db, account, { ...old!, status: 'archived', updatedAt: now() });
  } else if (creative && action !== 'unchanged') {
    await writeCreative(db, account, creative);
    buys.noteChangeOf(creative);
  }
}
