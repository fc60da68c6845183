import { isIP } from 'node:net';
import { isRecord } from 'adcp-codegen/runtime';
import type { CreativeAsset, Format, ProductFormatDeclaration } from '../spec/index.js';
import { problem, type Problem } from '../base/errors.js';
import { mainTypeOf, type Slot, slotsOfFormat, slotsOfOption } from '../catalogue/slots.js';

type Assets = CreativeAsset['assets'];

/** These run code where the ad is shown, so only a format that declares one may have it. */
const ACTIVE_TYPES = ['html', 'javascript', 'css', 'zip', 'webhook', 'vast', 'daast'];

const rejection = (key: string, message: string) =>
  problem('CREATIVE_REJECTED', `assets.${key}: ${message}`, `assets.${key}`);

/** Checks what the buyer says of each asset. A format that is not known declares no asset. */
export function assetProblem(
  { assets }: CreativeAsset,
  format: Format | undefined,
): Problem | undefined {
  const slots = format && slotsOfFormat(format);
  return slots ? slotProblem(assets, slots) : activeAssetProblem(assets);
}

/** The same, for a canonical option that stands for none of the named formats. */
export function optionProblem(
  { assets }: CreativeAsset,
  option: ProductFormatDeclaration,
): Problem | undefined {
  const slots = slotsOfOption(option);
  const mainType = mainTypeOf(option.format_kind);
  const misfit = slots ? slotProblem(assets, slots) : activeAssetProblem(assets, mainType);
  const [key, main] = listed(assets).find(([, asset]) => asset.asset_type === mainType) ?? [];
  if (misfit || !key || !main) return misfit;

  const params: Record<string, unknown> = { ...option.params };
  const sizes: unknown[] = Array.isArray(params.sizes) ? params.sizes : [params];
  const reasons = sizes
    .filter(isRecord)
    .map((size) => outOfBounds(main, boundsOf({ ...params, ...size })));
  return reasons.includes(undefined) ? undefined : rejection(key, reasons[0] ?? 'No size fits.');
}

function boundsOf(params: Record<string, unknown>): Slot['bounds'] {
  const { width, height, duration_ms_exact: exact, duration_ms_range: range } = params;
  const [shortest, longest] = Array.isArray(range) ? (range as unknown[]) : [];
  return {
    min_width: width ?? params.min_width,
    max_width: width ?? params.max_width,
    min_height: height ?? params.min_height,
    max_height: height ?? params.max_height,
    min_duration_ms: exact ?? shortest,
    max_duration_ms: exact ?? longest,
  };
}

function slotProblem(assets: Assets, slots: Slot[]): Problem | undefined {
  const stray = Object.keys(assets).find((key) => !slots.some((slot) => slot.id === key));
  if (stray !== undefined) {
    return rejection(stray, `The format takes only ${slots.map((slot) => slot.id).join(', ')}.`);
  }
  for (const slot of slots) {
    const given = Object.hasOwn(assets, slot.id) ? [assets[slot.id] ?? []].flat() : [];
    if (slot.required && given.length === 0)
      return rejection(slot.id, 'The format needs this asset.');
    if (given.length > slot.maxCount) return rejection(slot.id, `The most is ${slot.maxCount}.`);
    for (const asset of given) {
      const reason =
        asset.asset_type === slot.type
          ? outOfBounds(asset, slot.bounds)
          : `It must be ${slot.type}.`;
      if (reason) return rejection(slot.id, reason);
    }
  }
  return undefined;
}

function outOfBounds(asset: object, bounds: Slot['bounds']): string | undefined {
  const length =
    'content' in asset && typeof asset.content === 'string' ? asset.content.length : undefined;
  for (const [key, value] of Object.entries({ ...asset, length })) {
    const [min, max] = [bounds[`min_${key}`], bounds[`max_${key}`]];
    if (typeof value !== 'number') continue;
    if (typeof min === 'number' && value < min) return `The least ${key} is ${min}.`;
    if (typeof max === 'number' && value > max) return `The most ${key} is ${max}.`;
  }
  return undefined;
}

function activeAssetProblem(assets: Assets, allowedType?: string): Problem | undefined {
  const isRefused = (type: string) => type !== allowedType && ACTIVE_TYPES.includes(type);
  const [key, asset] = listed(assets).find(([, each]) => isRefused(each.asset_type)) ?? [];
  return (
    asset && rejection(key!, `This seller knows of no ${asset.asset_type} asset in the format.`)
  );
}

function listed(assets: Assets) {
  return Object.entries(assets).flatMap(([key, value]) =>
    [value ?? []].flat().map((asset) => [key, asset] as const),
  );
}

/** Browsers and the ad server will open every URL in a creative. */
export function urlProblem({ assets }: CreativeAsset): Problem | undefined {
  const [key] = listed(assets).find(([, asset]) => hasUnsafeUrl(asset)) ?? [];
  const message = 'A URL must be http or https, on a public host name, with no password.';
  return key === undefined ? undefined : rejection(key, message);
}

function hasUnsafeUrl(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(value).some(([key, field]) =>
    typeof field === 'string' ? /(^|_)url$/.test(key) && !isSafeUrl(field) : hasUnsafeUrl(field),
  );
}

function isSafeUrl(text: string): boolean {
  if (!/^https?:\/\/[^\s"<>\\]+$/i.test(text) || !URL.canParse(text)) return false;
  const { hostname, username, password } = new URL(text);
  const host = hostname.replace(/\.$/, '');
  const isPublicName =
    host.includes('.') && !isIP(host) && !/\.(localhost|local|internal)$/.test(host);
  return isPublicName && !username && !password;
}
