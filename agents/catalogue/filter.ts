import type { PricingOption, Product, ProductFilters } from '../spec/index.js';
import { formatIdsOf, includesFormat } from './formats.js';
import { countriesOf } from './countries.js';
import { agrees, standardShape, takenBy } from './shapes.js';
import { countryFault } from '../base/codes.js';
import { problem, refuseAll, refuseMoreThan } from '../base/errors.js';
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
    const [ids, taken] = [formatIdsOf(product), takenBy(product)];
    return wanted.some((id) => {
      const asked = standardShape(id);
      return includesFormat(ids, id) || taken.some(({ shape }) => asked && agrees(asked, shape));
    });
  },
  format_kinds: (wanted, { format_options = [] }) =>
    format_options.some((option) => wanted.includes(option.format_kind)),
  format_option_refs: (wanted, { format_options = [] }) =>
    format_options.some((option) =>
      wanted.some(
        (ref) =>
          ref.format_option_id === option.format_option_id &&
          ref.publisher_domain === option.publisher_domain,
      ),
    ),
  countries: (wanted, product) => overlaps(wanted, countriesOf(product) ?? wanted),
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

const PRICE_FILTERS = [
  'is_fixed_price',
  'pricing_currencies',
  'budget_range',
  'pricing_structures',
];

/** A search answers these from the ledger. */
export const FLIGHT_FILTERS = ['start_date', 'end_date'];

export const ANSWERED_FILTERS = [...Object.keys(TESTS), ...PRICE_FILTERS, ...FLIGHT_FILTERS, 'ext'];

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
export function ignoredFilters(filters: object = {}): string[] {
  return Object.keys(filters).filter((key) => !ANSWERED_FILTERS.includes(key));
}

function suits(option: PricingOption, filters: ProductFilters): boolean {
  const { is_fixed_price, pricing_currencies, budget_range, pricing_structures } = filters;
  const isFixed = option.fixed_price !== undefined;
  const usual = isFixed ? 'fixed' : 'auction';
  const structure = option.pricing_model === 'revenue_share' ? 'contingent' : usual;
  return (
    (pricing_structures?.includes(structure) ?? true) &&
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

export function checkFilters(filters: { countries?: string[] } = {}, path: string): void {
  for (const [key, values] of Object.entries(filters)) {
    if (Array.isArray(values))
      refuseMoreThan(limits.maxFilterValues, values.length, `${path}.${key}`);
  }
  refuseAll(
    (filters.countries ?? []).flatMap((code, index) => {
      const fault = countryFault(code);
      return fault ? problem('INVALID_REQUEST', fault, `${path}.countries[${index}]`) : [];
    }),
  );
}
