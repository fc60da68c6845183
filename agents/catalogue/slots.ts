import { isRecord } from 'adcp-codegen/runtime/internal';
import type { Format, ProductFormatDeclaration } from '../spec/index.js';

type Kind = ProductFormatDeclaration['format_kind'];

/** A place for an asset. Named formats and canonical ones describe theirs in different words. */
export interface Slot {
  /** The key under which the format expects the asset. */
  id: string;
  /** The key that a creative in the canonical shape uses. */
  canonicalId: string;
  type: string;
  required: boolean;
  maxCount: number;
  /** Bounds on the asset's numbers: `min_width`, `max_duration_ms` and so on. */
  bounds: Record<string, unknown>;
}

/** By the type of a format's main asset: its canonical kind, and that kind's key for the asset. */
const MAIN_ASSETS = new Map<string, [kind: Kind, key: string]>([
  ['video', ['video_hosted', 'video_main']],
  ['vast', ['video_vast', 'vast_tag']],
  ['audio', ['audio_hosted', 'audio_main']],
  ['daast', ['audio_daast', 'daast_tag']],
  ['zip', ['html5', 'html5_bundle']],
  ['html', ['html5', 'html']],
  ['javascript', ['display_tag', 'javascript']],
  ['image', ['image', 'image_main']],
]);

/** Names for one slot, from AdCP's vocabulary and its standard formats. The canonical one is first. */
const SYNONYMS = [
  'landing_page_url click_url landing_url click_through_url link link_url final_url',
  'impression_tracker imp_tracker impression_pixel imp_url',
  'click_tracker click_pixel click_measurement_url',
  'image_main image banner_image main_image hero_image',
  'video_main video video_file video_asset hero_video',
  'audio_main audio audio_file audio_asset hero_audio',
  'vast_tag vast',
  'html html_creative',
  'javascript js_creative',
].map((names) => names.split(' '));

/** The slot that a key of a creative's assets means, under any of its names. */
export function slotFor(key: string, slots: Slot[], given: object): Slot | undefined {
  const names = SYNONYMS.find((each) => each.includes(key)) ?? [];
  const free = slots.filter((slot) => !Object.hasOwn(given, slot.id));
  return (
    slots.find((slot) => slot.id === key) ??
    free.find((slot) => slot.canonicalId === key) ??
    free.find((slot) => names.includes(slot.id) || names.includes(slot.canonicalId))
  );
}

/** Before AdCP 3.1 a tracker was a `url`, and many buyers still send it so. */
export function takesType({ id, type }: Slot, assetType: string): boolean {
  const isTracker = type === 'pixel_tracker' || (type === 'url' && /_(tracker|pixel)$/.test(id));
  return assetType === type || (isTracker && ['url', 'pixel_tracker'].includes(assetType));
}

/** Nothing, if the format does not say which assets it takes. */
export function slotsOfFormat({ assets }: Format): Slot[] | undefined {
  const slots = assets?.flatMap((entry): Slot[] => {
    if (entry.item_type === 'individual') return [namedSlot(entry.asset_id, entry, entry.required)];
    return Array.from({ length: entry.max_count }, (_, index) =>
      entry.assets.map((member) => {
        const required = entry.required && member.required && index < entry.min_count;
        return namedSlot(`${entry.asset_group_id}_${index}_${member.asset_id}`, member, required);
      }),
    ).flat();
  });
  const main = slots && mainSlot(slots);
  if (main) main.canonicalId = MAIN_ASSETS.get(main.type)![1];
  return slots;
}

function namedSlot(
  id: string,
  entry: { asset_type: string; requirements?: object },
  required: boolean,
): Slot {
  const canonicalId = SYNONYMS[0]!.includes(id) ? 'landing_page_url' : id;
  const bounds = { ...entry.requirements };
  return { id, canonicalId, type: entry.asset_type, required, maxCount: Infinity, bounds };
}

export function mainSlot(slots: Slot[]): Slot | undefined {
  const required = slots.filter((slot) => slot.required);
  const candidates = required.length > 0 ? required : slots;
  return [...MAIN_ASSETS.keys()].flatMap(
    (type) => candidates.find((slot) => slot.type === type) ?? [],
  )[0];
}

export function kindOf(format: Format): Kind {
  const main = mainSlot(slotsOfFormat(format) ?? []);
  const fallback = format.assets ? 'native_in_feed' : 'image';
  return format.canonical?.kind ?? (main ? MAIN_ASSETS.get(main.type)![0] : fallback);
}

/** The type of asset that a kind is built around, if it has one. */
export function mainTypeOf(kind: string): string | undefined {
  return [...MAIN_ASSETS].find(([, [each]]) => each === kind)?.[0];
}

/** Nothing, if the option leaves its slots to its kind. */
export function slotsOfOption({ params }: ProductFormatDeclaration): Slot[] | undefined {
  const slots: unknown = params.slots;
  if (!Array.isArray(slots)) return undefined;
  return slots.filter(isRecord).map((slot) => ({
    id: String(slot.asset_group_id),
    canonicalId: String(slot.asset_group_id),
    type: String(slot.asset_type),
    required: slot.required === true,
    maxCount: typeof slot.max === 'number' ? slot.max : Infinity,
    bounds: { max_length: slot.max_chars },
  }));
}
