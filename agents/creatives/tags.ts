import type { CreativeAsset } from '../spec/index.js';

/** The types of asset that run no code where the ad is shown. Any other may, also a future one. */
const PLAIN_TYPES = `image video audio text markdown url card catalog brief published_post
  pixel_tracker vast_tracker daast_tracker`.split(/\s+/);

/** Every asset with its key, also where a key holds a list. */
export function assetsOf({ assets }: Pick<CreativeAsset, 'assets'>) {
  return Object.entries(assets).flatMap(([key, value]) =>
    [value ?? []].flat().map((asset) => [key, asset] as const),
  );
}

export function runsCode(key: string, asset: object): boolean {
  const { asset_type, url_type, method, allow_raw_html } = asset as Record<string, unknown>;
  const isScript = key === 'tag_url' || url_type === 'tracker_script' || method === 'js';
  return !PLAIN_TYPES.includes(String(asset_type)) || isScript || allow_raw_html === true;
}

/** Whether a creative has HTML, a script, VAST or anything else whose content no check has seen. */
export function hasTag(creative: Pick<CreativeAsset, 'assets'>): boolean {
  return assetsOf(creative).some(([key, asset]) => runsCode(key, asset));
}
