import type { PricingOption, Product, ProductFilters } from '../spec/index.js';
import { formatIdsOf, includesFormat } from './formats.js';
import { refuseMoreThan } from '../base/errors.js';
import { limits } from '../base/limits.js';

type Tests = {
  [Key in keyof ProductFilters]?: (
    wanted: NonNullable<ProductFilters[Key]>,
    product: Product,
  ) => boolean;
};

/** The optional features that the seller declares. */
export const FEATURES = { inline_creative_management: true, canonical_creatives: true };

const overlaps = <Item>(wanted: Item[], offered: Item[] = []) =>
  wanted.some((item) => offered.includes(item));

const TESTS: Tests = {
  delivery_type: (wanted, product) => product.delivery_type === wanted,
  exclusivity: (wanted, product) => (product.exclusivity ?? 'none') === wanted,
  channels: (wanted, product) => overlaps(wanted, product.channels),
  video_placement_types: (wanted, product) => overlaps(wanted, product.video_placement_types),
  format_ids: (wanted, product) => {
    const taken = formatIdsOf(product);
    return wanted.some((id) => includesFormat(taken, id));
  },
  required_features: (wanted) =>
    Object.entries(wanted).every(([name, isNeeded]) => !isNeeded || Object.hasOwn(FEATURES, name)),
  required_metrics: (wanted, { reporting_capabilities: { available_metrics } }) =>
    wanted.every((metric) => ['impressions', 'spend', ...available_metrics].includes(metric)),
  required_vendor_metrics: (wanted, { reporting_capabilities: { vendor_metrics = [] } }) =>
    wanted.every(({ vendor, metric_id }) =>
      vendor_metrics.some(
        (offered) =>
          (!vendor || offered.vendor.domain === vendor.domain) &&
          (!metric_id || offered.metric_id === metric_id),
      ),
    ),
  pricing_currencies: (wanted, product) =>
    compulsorySignals(product).every(
      ({ pricing_options: prices }) =>
        !prices || prices.some((price) => price.currency && wanted.includes(price.currency)),
    ),
};

const PRICE_FILTERS = ['is_fixed_price', 'pricing_currencies', 'budget_range'];

/** The products that pass, each with only the pricing options that do. */
export function filterProducts(products: Product[], filters?: ProductFilters): Product[] {
  if (!filters) return products;
  const keys = (Object.keys(TESTS) as (keyof Tests)[]).filter((key) => key in filters);
  return products
    .filter((product) => keys.every((key) => TESTS[key]!(filters[key] as never, product)))
    .map((product) => {
      const pricing_options = product.pricing_options.filter((option) => suits(option, filters));
      return pricing_options.length < product.pricing_options.length
        ? { ...product, pricing_options }
        : product;
    })
    .filter((product) => product.pricing_options.length > 0);
}

/** Filters that the catalogue has no facts to answer. The buyer is told of each. */
export function ignoredFilters(filters: object = {}, answered: readonly string[] = []): string[] {
  const known = [...Object.keys(TESTS), ...PRICE_FILTERS, ...answered, 'ext'];
  return Object.keys(filters).filter((key) => !known.includes(key));
}

function suits(option: PricingOption, filters: ProductFilters): boolean {
  const { is_fixed_price, pricing_currencies, budget_range } = filters;
  const isFixed = option.fixed_price !== undefined;
  return (
    (is_fixed_price ?? isFixed) === isFixed &&
    (pricing_currencies?.includes(option.currency) ?? true) &&
    (budget_range?.currency ?? option.currency) === option.currency &&
    (budget_range?.max ?? Infinity) >= minimumSpend(option)
  );
}

export function minimumSpend(option: PricingOption): number {
  return ('min_spend_per_package' in option && option.min_spend_per_package) || 0;
}

function compulsorySignals({ signal_targeting_rules, signal_targeting_options = [] }: Product) {
  if (signal_targeting_rules?.selection_mode !== 'fixed') return [];
  return signal_targeting_options.filter((signal) => signal.default_selected);
}

export function checkFilterSizes(filters: object | undefined, path: string): void {
  for (const [key, values] of Object.entries(filters ?? {})) {
    if (Array.isArray(values))
      refuseMoreThan(limits.maxFilterValues, values.length, `${path}.${key}`);
  }
}
