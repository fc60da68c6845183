import type { CreativeAsset, Format } from '../spec/index.js';
import { formatIdsOf, includesFormat } from '../catalogue/formats.js';
import { slotsOfFormat } from '../catalogue/slots.js';
import type { Line } from '../model/buy.js';
import type { Creative, NamedFit } from '../model/creative.js';

/*
 * A creative in the canonical shape names only a kind, such as `image`. It is matched to the named
 * formats of the catalogue that it fits, so that the ad server meets one shape.
 */

/** How the creative's assets would be keyed in this format. */
export function fitTo(
  { assets }: CreativeAsset,
  format: Format,
  format_id = format.format_id,
): NamedFit {
  const renamed = (slotsOfFormat(format) ?? []).filter(
    ({ id, canonicalId }) => Object.hasOwn(assets, canonicalId) && !Object.hasOwn(assets, id),
  );
  return { format_id, keys: renamed.map(({ id, canonicalId }) => [canonicalId, id]) };
}

export function inNamedShape(asset: CreativeAsset, { format_id, keys }: NamedFit): CreativeAsset {
  const { format_kind: _kind, format_option_ref: _option, ...rest } = asset;
  const renamed = new Map(keys);
  const entries = Object.entries(asset.assets).map(
    ([key, value]) => [renamed.get(key) ?? key, value] as const,
  );
  return { ...rest, format_id, assets: Object.fromEntries(entries) };
}

export function fitFor({ terms }: Line, { fits = [] }: Creative): NamedFit | undefined {
  const taken = fits.length > 0 ? formatIdsOf(terms) : [];
  return fits.find((fit) => includesFormat(taken, fit.format_id));
}

/** The creative as the ad server gets it for this package. */
export function servedIn(line: Line, creative: Creative): CreativeAsset {
  const fit = fitFor(line, creative);
  return fit ? inNamedShape(creative.asset, fit) : creative.asset;
}
