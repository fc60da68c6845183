import { syncCreatives } from '../../tools/sync-creatives.js';
import { ensureAccount } from '../accounts/store.js';
import { AffectedBuys } from '../buys/affected.js';
import { writeCreative } from '../creatives/store.js';
import {
  type Outcome,
  planArchiving,
  planAssignments,
  planUpserts,
} from '../buys/creative-sync.js';
import { lock } from '../db/lock.js';
import { problem, refuse, refuseMoreThan } from '../base/errors.js';

const MAX_ASSIGNMENTS = 1000;

export default syncCreatives.implement(async (request, context) => {
  const { dry_run, delete_missing, assignments = [] } = request;
  if (delete_missing && request.creative_ids) {
    refuse('INVALID_REQUEST', 'delete_missing cannot go with creative_ids.', 'delete_missing');
  }
  refuseMoreThan(MAX_ASSIGNMENTS, assignments.length, 'assignments');
  const { account } = context;
  const offer = await context.services.rules.offerFor(context);

  return context.commit(async (db) => {
    await ensureAccount(db, account);
    await lock(db, account.scope);
    const outcomes = await planUpserts(request, offer, context);
    if (request.validation_mode !== 'lenient' && outcomes.some((outcome) => outcome.error)) {
      return { creatives: outcomes.map(failedWithTheRest), dry_run };
    }

    const buys = new AffectedBuys(context, account);
    await planAssignments(assignments, outcomes, buys, context);
    const keptIds = outcomes.map((outcome) => outcome.id);
    if (delete_missing) outcomes.push(...(await planArchiving(keptIds, buys, context)));

    if (!dry_run) {
      for (const { id, action, creative } of outcomes) {
        if (!creative || action === 'unchanged') continue;
        await writeCreative(db, account, creative);
        await buys.noteChangeOf(id);
      }
      await buys.save(context.caller.id);
    }
    return { creatives: outcomes.map(outcomeView), dry_run, sandbox: account.sandbox || undefined };
  });
});

function outcomeView({ id: creative_id, action, creative, error, ...outcome }: Outcome) {
  if (action === 'failed' || action === 'deleted') {
    return { creative_id, action, errors: error && [error] };
  }
  return {
    creative_id,
    action,
    status: creative?.status,
    assigned_to: outcome.assignedTo,
    assignment_errors: outcome.assignmentErrors,
  };
}

/** A strict sync stores all of its creatives or none. */
function failedWithTheRest({ id, error }: Outcome) {
  const message = 'Another creative failed, and validation_mode is strict.';
  return outcomeView({
    id,
    action: 'failed',
    error: error ?? problem('VALIDATION_ERROR', message),
  });
}
