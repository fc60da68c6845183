import { isRecord } from 'adcp-codegen/runtime/internal';
import type { ProductFormats } from '../model/catalogue.js';
import type { Format, FormatId, ProductFormatDeclaration } from '../spec/index.js';
import { includesFormat } from './formats.js';
import { kindOf, mainSlot, slotsOfFormat } from './slots.js';

/** What a format is, whatever it is called. AdCP wants formats compared by this. */
export interface FormatShape {
  kind: string;
  /** Each as `300x250`. Absent if any size will do. */
  sizes?: string[];
  /** The least and the most, in milliseconds. */
  duration?: [number, number];
}

const SIZE = String.raw`(?<width>\d+)x(?<height>\d+)`;
const SECONDS = String.raw`(?<seconds>\d+)s`;

/** The ids of AdCP's standard formats, from its catalogue and its registry of older names. */
const STANDARD_IDS = Object.entries({
  image: `display_(?:image|static|${SIZE}(?:_image)?)`,
  html5: `display_(?:${SIZE}_)?html`,
  display_tag: 'display_js',
  video_vast: `video_(?:${SIZE}_)?vast(?:_${SECONDS})?`,
  video_hosted: `video_(?:standard|dimensions|${SIZE}|(?:(?:standard|pre_roll|16x9|ctv_preroll|ctv_midroll)_)?${SECONDS})`,
  audio_hosted: `audio_(?:standard_)?${SECONDS}`,
}).map(([kind, pattern]) => [kind, new RegExp(`^${pattern}$`)] as const);

/** Nothing, unless the id is a standard one. A template takes its size or length from beside it. */
export function standardShape(formatId: FormatId): FormatShape | undefined {
  for (const [kind, pattern] of STANDARD_IDS) {
    const match = pattern.exec(formatId.id);
    if (!match) continue;
    const { width = formatId.width, height = formatId.height, seconds } = match.groups ?? {};
    const length = seconds ? Number(seconds) * 1000 : formatId.duration_ms;
    return shapeOf(kind, { width, height, duration_ms_exact: length });
  }
  return undefined;
}

/** From the parameters of a canonical format. */
export function shapeOf(kind: string, params: object = {}): FormatShape {
  const { sizes, duration_ms_exact: exact, duration_ms_range } = params as Record<string, unknown>;
  const named = (Array.isArray(sizes) ? (sizes as unknown[]) : [params])
    .filter(isRecord)
    .flatMap(({ width, height }) => (width && height ? `${Number(width)}x${Number(height)}` : []));
  const range: unknown = exact ? [exact, exact] : duration_ms_range;
  return {
    kind,
    sizes: named.length > 0 ? named : undefined,
    duration: Array.isArray(range)
      ? [Number(range[0] ?? 0), Number(range[1] ?? Infinity)]
      : undefined,
  };
}

/** The canonical parameters of one of the catalogue's formats, under this id. */
export function paramsOf(format: Format, id: FormatId) {
  const kind = kindOf(format);
  const { bounds = {} } = mainSlot(slotsOfFormat(format) ?? []) ?? {};
  const { min_duration_ms: least = null, max_duration_ms: most = null } = bounds;
  const { width, height } = id.width ? id : (format.renders?.[0]?.dimensions ?? {});
  if (['image', 'html5', 'display_tag'].includes(kind)) {
    return width && height ? { width, height } : {};
  }
  if (!/^(video|audio)_/.test(kind)) return {};
  if (id.duration_ms) return { duration_ms_exact: id.duration_ms };
  return (least ?? most) === null ? {} : { duration_ms_range: [least, most] };
}

export function shapeOfFormat(format: Format, id = format.format_id): FormatShape {
  return shapeOf(kindOf(format), paramsOf(format, id));
}

/** Whether nothing that the one says rules out the other. */
export function agrees(asked: FormatShape, offered: FormatShape): boolean {
  return satisfies(
    { ...asked, sizes: asked.sizes ?? offered.sizes, duration: asked.duration ?? offered.duration },
    offered,
  );
}

/** Whether all that `asked` allows is offered. What it leaves open is no wildcard. */
export function satisfies(asked: FormatShape, { kind, sizes, duration }: FormatShape): boolean {
  const [least = -1, most = Infinity] = asked.duration ?? [];
  return (
    asked.kind === kind &&
    (!sizes || (asked.sizes?.every((size) => sizes.includes(size)) ?? false)) &&
    (!duration || (least >= duration[0] && most <= duration[1]))
  );
}

/** One way in which a product takes ads, with the names that it has for it. */
export interface Taken {
  shape: FormatShape;
  ids: readonly FormatId[];
  option?: ProductFormatDeclaration;
}

export function takenBy({ format_ids = [], format_options = [] }: ProductFormats): Taken[] {
  const options = format_options.map((option) => ({
    shape: shapeOf(option.format_kind, option.params),
    ids: option.v1_format_ref ?? [],
    option,
  }));
  const unlinked = format_ids.filter((id) => !options.some(({ ids }) => includesFormat(ids, id)));
  const standard = unlinked.flatMap((id) => {
    const shape = standardShape(id);
    return shape ? { shape, ids: [id] } : [];
  });
  return [...options, ...standard];
}

/** As a refusal names it: `image 300x250`. */
export function shapeText({ kind, sizes, duration }: FormatShape): string {
  const length = duration && `${[...new Set(duration)].join(' to ')} ms`;
  return [kind, sizes?.join(' or '), length].filter(Boolean).join(' ');
}
