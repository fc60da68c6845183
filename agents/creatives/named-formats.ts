import type { CreativeAsset, Format } from '../spec/index.js';
import { formatIdsOf, includesFormat } from '../catalogue/formats.js';
import { slotFor, slotsOfFormat } from '../catalogue/slots.js';
import type { Line } from '../model/buy.js';
import type { Creative, NamedFit } from '../model/creative.js';

/*
 * A creative may name only a kind, such as `image`, or one of AdCP's standard formats, and may use
 * any name of a slot. It is matched to the catalogue's formats, so that the ad server meets one shape.
 */

/** How the creative's assets would be keyed in this format. */
export function fitTo(
  { assets }: CreativeAsset,
  format: Format,
  format_id = format.format_id,
): NamedFit {
  const slots = slotsOfFormat(format) ?? [];
  const keys: NamedFit['keys'] = [];
  for (const key of Object.keys(assets)) {
    const { id = key } = slotFor(key, slots, assets) ?? {};
    // A second name for one slot stays as it is, and is refused.
    if (id !== key && !keys.some(([, taken]) => taken === id)) keys.push([key, id]);
  }
  return { format_id, keys };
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
