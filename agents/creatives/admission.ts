import { isDeepStrictEqual } from 'node:util';
import type { CreativeAsset } from '../spec/index.js';
import { problem, type Problem } from '../base/errors.js';
import { bytesOf, limits } from '../base/limits.js';
import { now } from '../base/time.js';
import { isStorableId } from '../db/tables.js';
import type { Account } from '../model/account.js';
import type { Offer } from '../model/catalogue.js';
import type { Creative, Verdict } from '../model/creative.js';
import type { CoreServices, Seller } from '../model/services.js';
import { urlProblem } from './assets.js';
import { checkFormat } from './format-check.js';
import { provenanceProblem } from './provenance.js';
import { findCreative } from './store.js';

type Context = Seller & { services: CoreServices; account: Account };

/** A creative that may enter the library, or why it may not. */
export type Admission = { id: string } & (
  { creative: Creative; error?: never } | { creative?: never; error: Problem }
);

/** The automatic checks, and then yours. Yours may be slow, so call this outside a transaction. */
export async function admit(
  asset: CreativeAsset,
  offer: Offer,
  context: Context,
): Promise<Admission> {
  const id = asset.creative_id;
  const oversize = storageProblem(asset);
  if (oversize) return { id, error: oversize };
  const format = checkFormat(asset, offer, context);
  const error = joined([
    localizationProblem(asset),
    urlProblem(asset),
    policyProblem(asset, offer),
    format.error,
  ]);
  if (error) return { id, error };

  // Sending a rejected or held creative again, unchanged, does not get it a new review.
  const old = await findCreative(context.db, context.account.scope, id);
  if (old && isUnchanged(old, asset)) return { id, creative: old };
  const verdict = await context.services.rules.reviewCreative(asset, context.account);
  const time = now();
  return {
    id,
    creative: { asset, fits: format.fits, ...statusOf(verdict), createdAt: time, updatedAt: time },
  };
}

export function isUnchanged(old: Creative, asset: CreativeAsset): boolean {
  return old.status !== 'archived' && isDeepStrictEqual(old.asset, asset);
}

function statusOf(verdict: Verdict): Pick<Creative, 'status' | 'rejectionReason'> {
  if (typeof verdict === 'object') return { status: 'rejected', rejectionReason: verdict.reject };
  return { status: verdict === 'approve' ? 'approved' : 'pending_review' };
}

/** The first problem, with what all of them say. */
function joined(found: (Problem | undefined)[]): Problem | undefined {
  const problems = found.filter((each) => each !== undefined);
  return problems[0] && { ...problems[0], message: problems.map((each) => each.message).join(' ') };
}

function localizationProblem(creative: CreativeAsset): Problem | undefined {
  if (!('localization' in creative) || !creative.localization) return undefined;
  const message = 'Send each language as a creative of its own.';
  return problem('UNSUPPORTED_FEATURE', message, 'localization');
}

function storageProblem(asset: CreativeAsset): Problem | undefined {
  if (!isStorableId(asset.creative_id)) {
    return problem('INVALID_REQUEST', 'An id has 1 to 255 characters.', 'creative_id');
  }
  if (bytesOf(asset) <= limits.maxCreativeBytes) return undefined;
  const message = `A creative has at most ${limits.maxCreativeBytes} bytes. Link to its files.`;
  return problem('INVALID_REQUEST', message, 'assets');
}

/** A policy that every product on show shares is applied now; any other, on assignment. */
function policyProblem(asset: CreativeAsset, { products }: Offer): Problem | undefined {
  const problems = [...new Set(products.map((each) => each.creative_policy))].map((policy) =>
    provenanceProblem(asset, policy),
  );
  return problems.every(Boolean) ? problems[0] : undefined;
}
