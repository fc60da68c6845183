import { isIP } from 'node:net';
import { isRecord } from 'adcp-codegen/runtime/internal';
import type { CreativeAsset, Format, ProductFormatDeclaration } from '../spec/index.js';
import { problem, type Problem } from '../base/errors.js';
import {
  mainTypeOf,
  type Slot,
  slotFor,
  slotsOfFormat,
  slotsOfOption,
  takesType,
} from '../catalogue/slots.js';
import { assetsOf, runsCode } from './tags.js';

type Fault = [key: string, reason: string];

const MAX_NAMED_FAULTS = 8;

/** One problem that names every fault, so that one more try can mend them all. */
function rejection(faults: Fault[]): Problem | undefined {
  const named = faults.slice(0, MAX_NAMED_FAULTS).map(([key, why]) => `assets.${key}: ${why}`);
  if (faults.length > named.length) named.push(`And ${faults.length - named.length} more.`);
  return faults[0] && problem('CREATIVE_REJECTED', named.join(' '), `assets.${faults[0][0]}`);
}

/** Checks what the buyer says of each asset. A format that is not known takes none that runs code. */
export function assetProblem(
  creative: CreativeAsset,
  format: Format | undefined,
): Problem | undefined {
  const slots = format && slotsOfFormat(format);
  return rejection(slots ? slotFaults(creative, slots) : codeFaults(creative));
}

/** The same, for a canonical option that stands for none of the named formats. */
export function optionProblem(
  creative: CreativeAsset,
  option: ProductFormatDeclaration,
): Problem | undefined {
  const slots = slotsOfOption(option);
  const mainType = mainTypeOf(option.format_kind);
  const faults = slots ? slotFaults(creative, slots) : codeFaults(creative, option.format_kind);
  const [key, main] = assetsOf(creative).find(([, each]) => each.asset_type === mainType) ?? [];
  if (!key || !main) return rejection(faults);

  const params: Record<string, unknown> = { ...option.params };
  const sizes: unknown[] = Array.isArray(params.sizes) ? params.sizes : [params];
  const reasons = sizes
    .filter(isRecord)
    .map((size) => outOfBounds(main, boundsOf({ ...params, ...size })));
  if (!reasons.includes('')) faults.push([key, reasons[0] ?? 'No size fits.']);
  return rejection(faults);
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

function slotFaults({ assets }: CreativeAsset, slots: Slot[]): Fault[] {
  const faults: Fault[] = [];
  const filled = new Set<Slot>();
  const strays: string[] = [];
  for (const [key, value] of Object.entries(assets)) {
    const slot = slotFor(key, slots, assets);
    if (!slot || filled.has(slot)) {
      strays.push(key);
      continue;
    }
    const given = [value ?? []].flat();
    if (given.length > 0) filled.add(slot);
    if (given.length > slot.maxCount) faults.push([key, `The most is ${slot.maxCount}.`]);
    const reasons = given.map((asset) =>
      takesType(slot, asset.asset_type)
        ? outOfBounds(asset, slot.bounds)
        : `Its asset_type must be ${slot.type}.`,
    );
    for (const reason of new Set(reasons)) if (reason) faults.push([key, reason]);
  }
  const taken = `The format takes only ${slots.map((slot) => slot.id).join(', ')}.`;
  const missing = slots.filter((slot) => slot.required && !filled.has(slot));
  return [
    ...strays.map((key, index): Fault => [key, index === 0 ? taken : 'Nor this.']),
    ...missing.map(({ id, type }): Fault => [id, `The format needs this asset, of type ${type}.`]),
    ...faults,
  ];
}

/** Empty if the asset is within them. */
function outOfBounds(asset: object, bounds: Slot['bounds']): string {
  const length =
    'content' in asset && typeof asset.content === 'string' ? asset.content.length : undefined;
  const reasons = Object.entries({ ...asset, length }).flatMap(([key, value]) => {
    const [min, max] = [bounds[`min_${key}`], bounds[`max_${key}`]];
    if (typeof value !== 'number') return [];
    if (typeof min === 'number' && min === max && value !== min)
      return `The ${key} must be ${min}.`;
    if (typeof min === 'number' && value < min) return `The least ${key} is ${min}.`;
    return typeof max === 'number' && value > max ? `The most ${key} is ${max}.` : [];
  });
  return reasons.join(' ');
}

/** A kind of format, such as `video_vast`, may run the code that it is built around. */
function codeFaults(creative: CreativeAsset, kind?: string): Fault[] {
  const own = kind ? [kind, mainTypeOf(kind)] : [];
  return assetsOf(creative)
    .filter(([key, asset]) => runsCode(key, asset) && !own.includes(asset.asset_type))
    .filter(([key]) => key !== 'tag_url' || kind !== 'display_tag')
    .map(([key, { asset_type }]) => [
      key,
      `This ${asset_type} asset can run code, and this seller knows of none in the format.`,
    ]);
}

/** Browsers and the ad server will open every URL in a creative. */
export function urlProblem(creative: CreativeAsset): Problem | undefined {
  const message = 'A URL must be http or https, on a public host name, with no password.';
  const unsafe = assetsOf(creative).filter(([, asset]) => hasUnsafeUrl(asset));
  return rejection(unsafe.map(([key]) => [key, message]));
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
