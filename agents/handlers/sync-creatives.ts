import { syncCreatives, type SyncCreativesRequest } from '../spec/index.js';
import { ensureAccount } from '../accounts/store.js';
import { problem, refuse, refuseMoreThan } from '../base/errors.js';
import { limits } from '../base/limits.js';
import { AffectedBuys } from '../buys/affected.js';
import {
  applyOutcome,
  type Outcome,
  planArchiving,
  planAssignments,
  planUpsert,
} from '../buys/creative-sync.js';
import { admit } from '../creatives/admission.js';
import { tellOfHeld } from '../creatives/held.js';
import { assignmentSteps } from '../creatives/operations.js';
import { lock } from '../db/lock.js';
import type { Creative } from '../model/creative.js';
import { planSteps } from '../buys/assignment-steps.js';

export default syncCreatives.implement(async (request, context) => {
  const { dry_run, delete_missing, assignments = [] } = request;
  if (delete_missing && request.creative_ids) {
    refuse('INVALID_REQUEST', 'delete_missing cannot go with creative_ids.', 'delete_missing');
  }
  refuseMoreThan(limits.maxAssignmentsPerSync, assignments.length, 'assignments');
  const { account } = context;
  const offer = await context.services.rules.offerFor(context);
  const admissions = await Promise.all(
    chosenCreatives(request).map((each) => admit(each, offer, context)),
  );

  return context.commit(async (db) => {
    await ensureAccount(db, account);
    await lock(db, account.scope);
    const planned = new Map<string, Outcome>();
    for (const each of admissions) planned.set(each.id, await planUpsert(each, context));
    if (request.validation_mode !== 'lenient' && admissions.some((each) => each.error)) {
      return { creatives: [...planned.values()].map(failedWithTheRest), dry_run };
    }

    const buys = new AffectedBuys(context, account);
    await planAssignments(assignments, planned, buys, context);
    await planSteps(assignmentSteps(request), planned, buys, context);
    const archived = delete_missing
      ? await planArchiving(new Set(planned.keys()), buys, context)
      : [];
    const outcomes = [...planned.values(), ...archived];
    if (!dry_run) {
      for (const outcome of outcomes) await applyOutcome(outcome, buys, context);
      await buys.save(context.caller.id);
      const written = outcomes.filter(({ action }) => action !== 'unchanged');
      await tellOfHeld(written, context);
    }
    return { creatives: outcomes.map(outcomeView), dry_run, sandbox: account.sandbox || undefined };
  });
});

function chosenCreatives({ creatives = [], creative_ids }: Partial<SyncCreativesRequest>) {
  const chosen = creatives.filter((each) => creative_ids?.includes(each.creative_id) ?? true);
  if (new Set(chosen.map((each) => each.creative_id)).size < chosen.length) {
    refuse('INVALID_REQUEST', 'Send each creative once.', 'creatives');
  }
  return chosen;
}

function outcomeView({ id: creative_id, action, creative, error, ...outcome }: Outcome) {
  if (action === 'failed' || action === 'deleted') {
    return { creative_id, action, errors: error && [error] };
  }
  return {
    creative_id,
    action,
    status: creative?.status,
    assigned_to: outcome.assignedTo,
    assignment_errors: outcome.assignmentErrors && Object.fromEntries(outcome.assignmentErrors),
    warnings: creative && warningsOf(creative),
  };
}

function warningsOf({ status, rejectionReason }: Creative): string[] | undefined {
  if (rejectionReason !== undefined) return [rejectionReason];
  const next = 'It runs once the staff approve it. Do not send it again: see list_creatives.';
  return status === 'pending_review' ? [next] : undefined;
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
