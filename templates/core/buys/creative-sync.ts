import { isDeepStrictEqual } from 'node:util';
import { type AdcpContext, AdcpError } from 'adcp-codegen/runtime';
import type { CreativeAsset } from '../../types/core/creative-asset.js';
import type { SyncCreativesRequest } from '../../types/creative/sync-creatives-request.js';
import type { CreativeAction } from '../../types/enums/creative-action.js';
import type { Offer } from '../model/catalogue.js';
import { declaredCreative } from '../base/declared.js';
import { problem, type Problem, refuse, refuseMoreThan } from '../base/errors.js';
import { now } from '../base/time.js';
import type { AffectedBuys } from './affected.js';
import { libraryProblem } from '../creatives/review.js';
import { findCreatives } from '../creatives/store.js';
import type { Creative } from '../model/creative.js';

type Context = AdcpContext<SyncCreativesRequest>;

/** What a sync does, or would do, to one creative. */
export interface Outcome {
  id: string;
  action: CreativeAction;
  /** Absent if the action is `failed`. */
  creative?: Creative;
  error?: Problem;
  assignedTo?: string[];
  assignmentErrors?: Record<string, string>;
}

const MAX_ARCHIVED = 1000;

export async function planUpserts(request: SyncCreativesRequest, offer: Offer, context: Context) {
  const assets = request.creatives.filter(
    (asset) => request.creative_ids?.includes(asset.creative_id) ?? true,
  );
  const ids = assets.map((asset) => asset.creative_id);
  if (new Set(ids).size < ids.length) {
    refuse('INVALID_REQUEST', 'Send each creative once.', 'creatives');
  }
  const library = await findCreatives(context.db, context.account.scope, ids);
  return assets.map((asset): Outcome => {
    const id = asset.creative_id;
    const error = libraryProblem(asset, offer, context.services);
    return error ? { id, action: 'failed', error } : upsert(asset, library.get(id));
  });
}

function upsert(sent: CreativeAsset, old: Creative | undefined): Outcome {
  const asset = declaredCreative(sent);
  const id = asset.creative_id;
  // Sending a rejected creative again, unchanged, does not get it approved.
  if (old && old.status !== 'archived' && isDeepStrictEqual(old.asset, asset)) {
    return { id, action: 'unchanged', creative: old };
  }
  const updatedAt = now();
  const createdAt = old?.createdAt ?? updatedAt;
  const creative: Creative = { asset, status: 'approved', createdAt, updatedAt };
  return { id, action: old ? 'updated' : 'created', creative };
}

/** `delete_missing`: archives the rest of the library, but for what running buys still use. */
export async function planArchiving(keptIds: string[], buys: AffectedBuys, context: Context) {
  const rows = await context.db
    .selectFrom('creatives')
    .select(['id', 'body'])
    .where('scope', '=', context.account.scope)
    .where('status', '=', 'approved')
    .limit(MAX_ARCHIVED + keptIds.length + 1)
    .execute();
  const missing = rows.filter((row) => !keptIds.includes(row.id));
  refuseMoreThan(MAX_ARCHIVED, missing.length, 'missing creatives');

  const outcomes: Outcome[] = [];
  for (const { id, body } of missing) {
    if ((await buys.using(id)).length > 0) {
      const error = problem('INVALID_STATE', 'A running buy uses this creative.');
      outcomes.push({ id, action: 'failed', error });
    } else {
      const old = JSON.parse(body) as Creative;
      const creative: Creative = { ...old, status: 'archived', updatedAt: now() };
      outcomes.push({ id, action: 'deleted', creative });
    }
  }
  return outcomes;
}

/** An assignment may name a creative from an earlier sync, which then gets an outcome too. */
export async function planAssignments(
  assignments: NonNullable<SyncCreativesRequest['assignments']>,
  outcomes: Outcome[],
  buys: AffectedBuys,
  context: Context,
): Promise<void> {
  for (const { package_id, ...assignment } of assignments) {
    const id = assignment.creative_id;
    let outcome = outcomes.find((each) => each.id === id);
    if (!outcome) {
      const creative = (await findCreatives(context.db, context.account.scope, [id])).get(id);
      const error = problem('CREATIVE_NOT_FOUND', 'There is no such creative.');
      outcome = creative ? { id, action: 'unchanged', creative } : { id, action: 'failed', error };
      outcomes.push(outcome);
    }
    if (!outcome.creative) continue;
    try {
      await buys.assign(package_id, assignment, outcome.creative);
      (outcome.assignedTo ??= []).push(package_id);
    } catch (error) {
      if (!(error instanceof AdcpError)) throw error;
      // The spec allows only these characters in the keys.
      const key = package_id.replaceAll(/[^\w-]|^$/g, '_');
      outcome.assignmentErrors = { ...outcome.assignmentErrors, [key]: error.message };
    }
  }
}
