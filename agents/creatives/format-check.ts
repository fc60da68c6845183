import { pruneUndeclared } from '../../runtime/fields/index.js';
import { problem, type Problem } from '../base/errors.js';
import { optionIdOf } from '../catalogue/both-shapes.js';
import { findFormat, formatIdsOf, includesFormat, isOwnFormat } from '../catalogue/formats.js';
import { agrees, shapeOfFormat, shapeText } from '../catalogue/shapes.js';
import type { Offer } from '../model/catalogue.js';
import type { NamedFit } from '../model/creative.js';
import type { Seller } from '../model/services.js';
import {
  type CreativeAsset,
  type Format,
  type FormatId,
  listCreatives,
  type ProductFormatDeclaration,
} from '../spec/index.js';
import { optionProblem } from './assets.js';
import { fitTo, inNamedShape } from './named-formats.js';
import { isOptionFor, statedShape } from './review.js';

interface FormatCheck {
  error?: Problem;
  fits?: NamedFit[];
}

const MAX_NAMED_FORMATS = 12;

/** Early patches of AdCP 3.1 take a creative by its kind, but list it only by a named format. */
export function canListByKind(): boolean {
  const reply = { creatives: [{ format_kind: 'image' }] };
  return pruneUndeclared(listCreatives.response.fields, reply).undeclared.length === 0;
}

/** Finds the catalogue's formats that a creative fits, by their name or by what they are. */
export function checkFormat(asset: CreativeAsset, offer: Offer, seller: Seller): FormatCheck {
  const { format_id: id } = asset;
  const { catalogue, rules } = seller.services;
  const named = id && findFormat(offer.formats, id);
  if (named) {
    const { fit, error } = attempt(asset, named, id, seller);
    return { error, fits: fit.keys.length > 0 ? [fit] : undefined };
  }

  const alike = checkAlike(asset, offer, seller);
  if (alike && !alike.error) return alike;
  const isListed = id && offer.products.some((each) => includesFormat(formatIdsOf(each), id));
  if (alike && !isListed) return alike;
  // Another agent's format, of which nothing is known here.
  if (id && !isOwnFormat(id, catalogue)) return { error: rules.assetProblem(asset, undefined) };

  const names = offer.formats
    .slice(0, MAX_NAMED_FORMATS)
    .map((format) => `${format.format_id.id} (${shapeText(shapeOfFormat(format))})`);
  const message = `This seller has no such format. It has ${names.join(', ')}.`;
  return { error: problem('FORMAT_NOT_SUPPORTED', message, id ? 'format_id' : 'format_kind') };
}

/** Nothing, if the seller has no format of the creative's kind and size. */
function checkAlike(asset: CreativeAsset, offer: Offer, seller: Seller): FormatCheck | undefined {
  const options = offer.products
    .flatMap((product) => product.format_options ?? [])
    .filter((each) => isOptionFor(each, asset));
  const tries = namedCandidates(asset, options, offer).map(({ format, id }) =>
    attempt(asset, format, id, seller),
  );
  const fits = tries.flatMap(({ fit, error }) => (error ? [] : fit));
  if (fits.length > 0) return { fits };

  const unnamed = options.filter(
    (option) => !option.v1_format_ref?.some((id) => findFormat(offer.formats, id)),
  );
  const misfits = unnamed.map((option) => optionProblem(asset, option));
  if (misfits.includes(undefined)) {
    if (asset.format_id || canListByKind()) return {};
    const message =
      "This seller's release of AdCP cannot list a creative that has no named format.";
    return { error: problem('FORMAT_NOT_SUPPORTED', message, 'format_kind') };
  }
  // The format with the least to say against it is most likely the one that was meant.
  const [error] = [...misfits, ...tries.map((each) => each.error)]
    .filter((each) => each !== undefined)
    .sort((a, b) => a.message.split('. ').length - b.message.split('. ').length);
  return error && { error };
}

function attempt(asset: CreativeAsset, format: Format, id: FormatId, { services }: Seller) {
  const fit = fitTo(asset, format, id);
  return { fit, error: services.rules.assetProblem(inNamedShape(asset, fit), format) };
}

/** The named formats that these options stand for, and any other that is what the creative is. */
function namedCandidates(
  asset: CreativeAsset,
  options: ProductFormatDeclaration[],
  { formats }: Offer,
) {
  const wanted = asset.format_option_ref?.format_option_id;
  const stated = statedShape(asset);
  const alike = formats
    .filter((format) => stated && agrees(stated, shapeOfFormat(format)))
    .map((format) => format.format_id)
    .filter((id) => wanted === undefined || wanted === optionIdOf(id));
  const ids = [...options.flatMap((option) => option.v1_format_ref ?? []), ...alike];
  return [...new Map(ids.map((id) => [JSON.stringify(id), id])).values()].flatMap((id) => {
    const format = findFormat(formats, id);
    return format ? { format, id } : [];
  });
}
