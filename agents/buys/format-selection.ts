import type { PackageRequest, Product } from '../spec/index.js';
import { formatIdsOf, includesFormat } from '../catalogue/formats.js';
import { refuse } from '../base/errors.js';
import type { ProductFormats } from '../model/catalogue.js';

/** If a product's format fixes one of these, a buyer who selects by kind must say the same. */
const FIXED_PARAMS = ['width', 'height', 'duration_ms_exact'];

/** Narrows the product's formats to the package's choice. The spec ranks the three selectors. */
export function selectFormats(
  request: PackageRequest,
  product: Product,
  path: string,
): ProductFormats {
  const options = product.format_options ?? [];
  const unsupported = (field: string) =>
    refuse('UNSUPPORTED_FEATURE', 'The product does not take this format.', path + field);

  if (request.format_option_refs) {
    const format_options = request.format_option_refs.map(
      (reference, index) =>
        options.find(
          (option) =>
            option.format_option_id === reference.format_option_id &&
            option.publisher_domain === reference.publisher_domain,
        ) ?? unsupported(`format_option_refs[${index}]`),
    );
    return { format_options: [...new Set(format_options)] };
  }

  const { format_ids, format_kind, params = {} } = request;
  if (format_ids) {
    const taken = formatIdsOf(product);
    const index = format_ids.findIndex((id) => !includesFormat(taken, id));
    return index < 0 ? { format_ids } : unsupported(`format_ids[${index}]`);
  }

  if (format_kind) {
    const format_options = options.filter(
      (option) =>
        option.format_kind === format_kind &&
        Object.entries(option.params).every(
          ([key, value]) => !FIXED_PARAMS.includes(key) || params[key] === value,
        ),
    );
    return format_options.length > 0 ? { format_options } : unsupported('format_kind');
  }
  return { format_ids: product.format_ids, format_options: product.format_options };
}

/** The spec allows `params` only beside a `format_kind`. */
export function kindSelectorOf({
  format_kind,
  params,
}: Pick<PackageRequest, 'format_kind' | 'params'>) {
  return format_kind && params ? { format_kind, params } : { format_kind };
}
