import type { CreativeAsset } from '../../types/core/creative-asset.js';
import type { Format } from '../../types/core/format.js';
import type { Line, Review } from '../model/buy.js';
import { findFormat, formatIdsOf, includesFormat, isOwnFormat } from '../catalogue/formats.js';
import type { Offer } from '../model/catalogue.js';
import type { CoreServices } from '../model/services.js';
import { isStorableId } from '../db/tables.js';
import { problem, type Problem } from '../base/errors.js';
import { provenanceProblem } from './provenance.js';
import type { Creative } from '../model/creative.js';

/**
 * The automatic review for the library. A creative in another agent's format is taken on trust.
 * A policy that every product on show shares is applied now; any other, when it is assigned.
 */
export function libraryProblem(
  asset: CreativeAsset,
  offer: Offer,
  { catalogue, rules }: CoreServices,
): Problem | undefined {
  if (!isStorableId(asset.creative_id)) {
    return problem('INVALID_REQUEST', 'An id has 1 to 255 characters.', 'creative_id');
  }
  const format = asset.format_id && findFormat(offer.formats, asset.format_id);
  if (asset.format_id && !format && isOwnFormat(asset.format_id, catalogue)) {
    return problem('FORMAT_NOT_SUPPORTED', 'This seller has no such format.', 'format_id');
  }
  const policies = offer.products.map((each) => provenanceProblem(asset, each.creative_policy));
  return (
    (format && rules.assetProblem(asset, format)) ??
    (policies.every(Boolean) ? policies[0] : undefined)
  );
}

/** Whether a creative may run in one package. One that has not arrived yet is still pending. */
export function reviewFor({ terms }: Line, creative_id: string, creative?: Creative): Review {
  if (!creative || creative.status === 'processing' || creative.status === 'pending_review') {
    return { creative_id, approval_status: 'pending_review' };
  }
  const { asset, status, rejectionReason, updatedAt: since } = creative;
  const rejected = { creative_id, approval_status: 'rejected' } as const;
  if (status !== 'approved') {
    const outage = status === 'archived' ? undefined : { status, since };
    return {
      ...rejected,
      rejection_reason: rejectionReason ?? `The creative is ${status}.`,
      outage,
    };
  }
  const rejection_reason = takesFormat(terms, asset)
    ? provenanceProblem(asset, terms.creative_policy)?.message
    : 'The package does not take this format.';
  return rejection_reason
    ? { ...rejected, rejection_reason }
    : { creative_id, approval_status: 'approved' };
}

function takesFormat(terms: Line['terms'], asset: CreativeAsset): boolean {
  if (asset.format_id) return includesFormat(formatIdsOf(terms), asset.format_id);
  const optionId = asset.format_option_ref?.format_option_id;
  return (terms.format_options ?? []).some(
    (option) =>
      option.format_kind === asset.format_kind &&
      (!optionId || option.format_option_id === optionId),
  );
}

export function assetProblem({ assets }: CreativeAsset, format: Format): Problem | undefined {
  for (const slot of format.assets ?? []) {
    if (slot.item_type !== 'individual') continue;
    const given = [assets[slot.asset_id] ?? []].flat();
    const reject = (message: string) =>
      problem('CREATIVE_REJECTED', message, `assets.${slot.asset_id}`);
    if (slot.required && given.length === 0) return reject('The format needs this asset.');

    const limits: Record<string, unknown> =
      ('requirements' in slot && { ...slot.requirements }) || {};
    for (const asset of given) {
      if (asset.asset_type !== slot.asset_type) return reject(`It must be ${slot.asset_type}.`);
      for (const [key, value] of Object.entries(asset)) {
        const [min, max] = [limits[`min_${key}`], limits[`max_${key}`]];
        if (typeof value !== 'number') continue;
        if (typeof min === 'number' && value < min) return reject(`The least ${key} is ${min}.`);
        if (typeof max === 'number' && value > max) return reject(`The most ${key} is ${max}.`);
      }
    }
  }
  return undefined;
}
