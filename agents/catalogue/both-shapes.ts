import {
  isProductFormatDeclaration,
  type Format,
  type FormatId,
  type Product,
  type ProductFormatDeclaration,
} from '../spec/index.js';
import { unlessEmpty } from '../base/errors.js';
import { findFormat, formatIdsOf } from './formats.js';
import { paramsOf } from './shapes.js';
import { kindOf, slotsOfFormat } from './slots.js';

/**
 * Older buyers read a product's `format_ids`, and newer ones its `format_options`. Whichever the
 * catalogue leaves out is derived from the other.
 */
export function withBothShapes(product: Product, formats: readonly Format[]): Product {
  const format_ids = product.format_ids ?? unlessEmpty(formatIdsOf(product));
  const derived = () =>
    (format_ids ?? []).flatMap((id) => {
      const format = findFormat(formats, id);
      return (format && optionOf(format, id)) ?? [];
    });
  const format_options = product.format_options ?? unlessEmpty(derived());
  return {
    ...product,
    ...(format_ids && { format_ids }),
    ...(format_options && { format_options }),
  };
}

/** The id under which products list a named format as an option. */
export function optionIdOf({ id, width, height, duration_ms }: FormatId): string {
  const parts = [id, width && `${width}x${height}`, duration_ms && `${duration_ms}ms`];
  return parts.filter(Boolean).join('_');
}

function optionOf(format: Format, id: FormatId): ProductFormatDeclaration | undefined {
  const format_kind = kindOf(format);
  const slots = slotsOfFormat(format);
  const option = {
    format_option_id: optionIdOf(id),
    display_name: format.name,
    format_kind,
    params: {
      ...paramsOf(format, id),
      ...(slots && {
        slots: slots.map(({ canonicalId, type, required }) => ({
          asset_group_id: canonicalId,
          asset_type: type,
          required,
        })),
      }),
    },
    v1_format_ref: [id],
  };
  // A custom kind needs a schema of its own, which only the catalogue can give.
  return isProductFormatDeclaration(option) ? option : undefined;
}
