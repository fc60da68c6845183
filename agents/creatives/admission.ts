import { isDeepStrictEqual } from 'node:util';
import type { CreativeAsset, ProductFormatDeclaration } from '../spec/index.js';
import { declaredCreative } from '../base/declared.js';
import { problem, type Problem } from '../base/errors.js';
import { bytesOf, limits } from '../base/limits.js';
import { now } from '../base/time.js';
import { optionIdOf } from '../catalogue/both-shapes.js';
import { findFormat, isOwnFormat } from '../catalogue/formats.js';
import { kindOf } from '../catalogue/slots.js';
import { isStorableId } from '../db/tables.js';
import type { Account } from '../model/account.js';
import type { Offer } from '../model/catalogue.js';
import type { Creative, NamedFit, Verdict } from '../model/creative.js';
import type { CoreServices, Seller } from '../model/services.js';
import { optionProblem, urlProblem } from './assets.js';
import { fitTo, inNamedShape } from './named-formats.js';
import { provenanceProblem } from './provenance.js';
import { isOptionFor } from './review.js';
import { findCreative } from './store.js';

type Context = Seller & { services: CoreServices; account: Account };

/** A creative that may enter the library, or why it may not. */
export type Admission = { id: string } & (
  { creative: Creative; error?: never } | { creative?: never; error: Problem }
);

/** The automatic checks, and then yours. Yours may be slow, so call this outside a transaction. */
export async function admit(
  sent: CreativeAsset,
  offer: Offer,
  context: Context,
): Promise<Admission> {
  const id = sent.creative_id;
  const error =
    storageProblem(sent) ??
    context.services.release.creativeProblem?.(sent) ??
    urlProblem(sent) ??
    policyProblem(sent, offer);
  if (error) return { id, error };
  const asset = declaredCreative(sent);
  const format = asset.format_id
    ? checkNamed(asset, offer, context)
    : checkCanonical(asset, offer, context);
  if (format.error) return { id, error: format.error };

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

interface FormatCheck {
  error?: Problem;
  fits?: NamedFit[];
}

function checkNamed(asset: CreativeAsset, offer: Offer, { services }: Context): FormatCheck {
  const format = findFormat(offer.formats, asset.format_id!);
  if (!format && isOwnFormat(asset.format_id!, services.catalogue)) {
    return {
      error: problem('FORMAT_NOT_SUPPORTED', 'This seller has no such format.', 'format_id'),
    };
  }
  return { error: services.rules.assetProblem(asset, format) };
}

function checkCanonical(asset: CreativeAsset, offer: Offer, { services }: Context): FormatCheck {
  const options = offer.products
    .flatMap((product) => product.format_options ?? [])
    .filter((each) => isOptionFor(each, asset));
  const tries = namedCandidates(asset, options, offer).map(({ format, id }) => {
    const fit = fitTo(asset, format, id);
    return { fit, error: services.rules.assetProblem(inNamedShape(asset, fit), format) };
  });
  const fits = tries.flatMap(({ fit, error }) => (error ? [] : fit));
  if (fits.length > 0) return { fits };

  const unnamed = options.filter(
    (option) => !option.v1_format_ref?.some((id) => findFormat(offer.formats, id)),
  );
  const errors = [
    ...unnamed.map((option) => optionProblem(asset, option)),
    ...tries.map((each) => each.error),
  ];
  if (errors.includes(undefined)) return {};
  return {
    error:
      errors[0] ??
      problem('FORMAT_NOT_SUPPORTED', 'This seller has no format of this kind.', 'format_kind'),
  };
}

/** The named formats that these options stand for, and any other of the creative's kind. */
function namedCandidates(
  asset: CreativeAsset,
  options: ProductFormatDeclaration[],
  { formats }: Offer,
) {
  const wanted = asset.format_option_ref?.format_option_id;
  const ofKind = formats
    .filter((format) => kindOf(format) === asset.format_kind)
    .map((format) => format.format_id)
    .filter((id) => wanted === undefined || wanted === optionIdOf(id));
  const ids = [...options.flatMap((option) => option.v1_format_ref ?? []), ...ofKind];
  return [...new Map(ids.map((id) => [JSON.stringify(id), id])).values()].flatMap((id) => {
    const format = findFormat(formats, id);
    return format ? { format, id } : [];
  });
}
