import type { PackageRequest, Product } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { selectFormats as selectByRank } from '../buys/format-selection.js';
import { includesFormat } from '../catalogue/formats.js';
import type { ProductFormats } from '../model/catalogue.js';

/** A package may name its formats in several ways, as long as all of them choose the same. */
export function selectFormats(
  request: PackageRequest,
  product: Product,
  path: string,
): ProductFormats {
  const { format_option_refs, format_kind, params, format_ids } = request;
  const routes = [
    format_option_refs && { format_option_refs },
    format_kind && { format_kind, params },
    format_ids && { format_ids },
  ].filter((route) => route !== undefined);
  const [first, ...others] = routes.map((route) =>
    selectByRank(route as PackageRequest, product, path),
  );
  if (!first) return selectByRank(request, product, path);

  const chosen = optionsOf(first, product);
  for (const options of others.map((each) => optionsOf(each, product))) {
    if (options.length === chosen.length && options.every((option) => chosen.includes(option)))
      continue;
    refuse(
      'CONFLICTING_SELECTORS',
      'These choose different formats. Send one of them.',
      path + (format_ids ? 'format_ids' : 'format_kind'),
    );
  }
  return first;
}

function optionsOf({ format_options, format_ids = [] }: ProductFormats, product: ProductFormats) {
  return (
    format_options ??
    (product.format_options ?? []).filter((option) =>
      option.v1_format_ref?.some((id) => includesFormat(format_ids, id)),
    )
  );
}
