import { paginate } from 'adcp-codegen/runtime';
import {
  listCreativeFormats,
  type Format,
  type FormatId,
  type ListCreativeFormatsRequest,
} from '../spec/index.js';
import { includesFormat } from '../catalogue/formats.js';
import { agrees, shapeOfFormat, standardShape } from '../catalogue/shapes.js';
import { refuseAny, refuseMoreThan } from '../base/errors.js';
import { limits } from '../base/limits.js';

export default listCreativeFormats.implement(async (request, context) => {
  refuseAny(request, [
    'publisher_domain',
    'property_id',
    'wcag_level',
    'disclosure_positions',
    'disclosure_persistence',
    'input_format_ids',
    'output_format_ids',
  ]);
  refuseMoreThan(limits.maxFilterValues, request.format_ids?.length ?? 0, 'format_ids');
  refuseMoreThan(limits.maxFilterValues, request.asset_types?.length ?? 0, 'asset_types');
  const { formats } = await context.services.rules.offerFor(context);
  const named = request.format_ids?.flatMap((id) => formatsNamed(id, formats));
  const matches = formats
    .filter((format) => named?.includes(format) ?? true)
    .filter((format) => isWanted(format, request) && fits(format, request));
  const { items, pagination } = paginate(request.pagination, matches);
  return { formats: items, pagination };
});

function isWanted(format: Format, request: ListCreativeFormatsRequest): boolean {
  const { asset_types = [], name_search = '' } = request;
  const assetTypes = (format.assets ?? []).flatMap((slot): string[] =>
    slot.item_type === 'individual'
      ? [slot.asset_type]
      : slot.assets.map((each) => each.asset_type),
  );
  return (
    asset_types.every((type) => assetTypes.includes(type)) &&
    format.name.toLowerCase().includes(name_search.toLowerCase())
  );
}

/** The format with this id. Failing that, those that are what a standard id stands for. */
function formatsNamed(id: FormatId, formats: Format[]): Format[] {
  const exact = formats.filter((format) => includesFormat([format.format_id], id));
  const asked = exact.length === 0 && standardShape(id);
  return asked ? formats.filter((format) => agrees(asked, shapeOfFormat(format))) : exact;
}

/** A format with no fixed size fits any bounds. */
function fits({ renders }: Format, request: ListCreativeFormatsRequest): boolean {
  const within = (size: number | undefined, min = 0, max = Infinity) =>
    size === undefined || (size >= min && size <= max);
  const sizes = renders?.map((render) => render.dimensions) ?? [undefined];
  return sizes.some((size) => {
    const isResponsive = Boolean(size?.responsive?.width || size?.responsive?.height);
    return (
      within(size?.width, request.min_width, request.max_width) &&
      within(size?.height, request.min_height, request.max_height) &&
      (request.is_responsive ?? isResponsive) === isResponsive
    );
  });
}
