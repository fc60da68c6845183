import type { PackageRequest, Product } from '../spec/index.js';
import { formatIdsOf, includesFormat } from '../catalogue/formats.js';
import { refuse } from '../base/errors.js';
import {
  agrees,
  type FormatShape,
  satisfies,
  shapeOf,
  shapeText,
  standardShape,
  type Taken,
  takenBy,
} from '../catalogue/shapes.js';
import type { ProductFormats } from '../model/catalogue.js';
import { spec } from '../spec/index.js';

type Selectors = Partial<
  Pick<PackageRequest, 'format_ids' | 'format_option_refs' | 'format_kind' | 'params'>
>;

/**
 * Narrows the product's formats to the package's choice. AdCP 3.1 ranks the three selectors. From
 * 3.2, all that are given must choose the same.
 */
export function selectFormats(request: Selectors, product: Product, path: string): ProductFormats {
  const { format_option_refs, format_ids, format_kind, params } = request;
  const selectors = [
    format_option_refs && { format_option_refs },
    format_ids && { format_ids },
    format_kind && { format_kind, params },
  ].filter((selector) => selector !== undefined);
  const [selector, ...others] = selectors;
  if (!selector) return { format_ids: product.format_ids, format_options: product.format_options };

  const chosen = select(selector, product, path);
  if (!('CONFLICTING_SELECTORS' in spec.errorCodes)) return chosen;
  const options = optionsOf(chosen, product);
  for (const other of others.map((each) => optionsOf(select(each, product, path), product))) {
    if (other.length === options.length && other.every((each) => options.includes(each))) continue;
    refuse(
      'CONFLICTING_SELECTORS',
      'These choose different formats. Send one of them.',
      path + (format_ids ? 'format_ids' : 'format_kind'),
    );
  }
  return chosen;
}

function select(selector: Selectors, product: Product, path: string): ProductFormats {
  const { format_option_refs, format_ids, format_kind = '', params } = selector;
  const taken = takenBy(product);
  function unsupported(field: string): never {
    const names = taken.map(({ shape, ids, option }) =>
      `${option?.format_option_id ?? ids[0]?.id ?? ''} (${shapeText(shape)})`.trim(),
    );
    const list = names.length > 0 ? ` It takes ${names.join(', ')}.` : '';
    refuse('UNSUPPORTED_FEATURE', `The product does not take this format.${list}`, path + field);
  }
  function matching(shape: FormatShape | undefined, field: string): Taken[] {
    const found = taken.filter((each) => shape && fulfils(shape, each));
    return found.length > 0 ? found : unsupported(field);
  }

  if (format_option_refs) {
    const format_options = format_option_refs.map(
      (reference, index) =>
        product.format_options?.find(
          (option) =>
            option.format_option_id === reference.format_option_id &&
            option.publisher_domain === reference.publisher_domain,
        ) ?? unsupported(`format_option_refs[${index}]`),
    );
    return { format_options: [...new Set(format_options)] };
  }
  if (!format_ids) return formatsOf(matching(shapeOf(format_kind, params), 'format_kind'));

  const own = formatIdsOf(product);
  if (format_ids.every((id) => includesFormat(own, id))) return { format_ids };
  const found = format_ids.flatMap((id, index): Taken[] =>
    includesFormat(own, id)
      ? [taken.find(({ ids }) => includesFormat(ids, id)) ?? { shape: { kind: '' }, ids: [id] }]
      : matching(standardShape(id), `format_ids[${index}]`),
  );
  return formatsOf([...new Set(found)]);
}

/** A range of lengths need not be restated: each creative is held to it when it comes. */
function fulfils(asked: FormatShape, { shape, option }: Taken): boolean {
  const isRange = option !== undefined && !('duration_ms_exact' in option.params);
  return (
    agrees(asked, shape) && satisfies(asked, isRange ? { ...shape, duration: undefined } : shape)
  );
}

function formatsOf(found: Taken[]): ProductFormats {
  const format_options = found.flatMap(({ option }) => option ?? []);
  if (format_options.length === found.length) return { format_options };
  return { format_ids: found.flatMap(({ ids }) => ids), format_options };
}

function optionsOf({ format_options, format_ids = [] }: ProductFormats, product: ProductFormats) {
  return (
    format_options ??
    (product.format_options ?? []).filter((option) =>
      option.v1_format_ref?.some((id) => includesFormat(format_ids, id)),
    )
  );
}

/** The spec allows `params` only beside a `format_kind`. */
export function kindSelectorOf({
  format_kind,
  params,
}: Pick<PackageRequest, 'format_kind' | 'params'>) {
  return format_kind && params ? { format_kind, params } : { format_kind };
}
