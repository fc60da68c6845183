import {
  isCanonicalProduct,
  listProducts,
  type CanonicalProduct,
  type PricingOption,
  type Product,
} from '../spec/index.js';
import { declaredAt } from '../base/declared.js';
import { COARSE } from '../buys/actions.js';

const views = new WeakMap<Product, CanonicalProduct>();

/** A product as the lifecycle tools show it. What their shape cannot express is left out. */
export function canonicalProduct(product: Product): CanonicalProduct {
  const known = views.get(product);
  if (known) return known;
  const { product_id, name, ...details } = declaredAt(listProducts.response.fields, ['products'], {
    ...product,
    publisher_properties: product.publisher_properties.flatMap(onePerDomain),
    pricing_options: product.pricing_options.map(canonicalPrice),
    allowed_actions: fineActions(product),
  });
  const fitting = Object.entries(details).filter(([key, value]) =>
    isCanonicalProduct({ product_id, name, [key]: value }),
  );
  const view = { product_id, name, ...Object.fromEntries(fitting) };
  if (Object.isFrozen(product)) views.set(product, frozenCopy(view));
  return views.get(product) ?? view;
}

function frozenCopy<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_key, each: unknown) => Object.freeze(each)) as Value;
}

/** A floor means nothing beside a fixed price. */
export function canonicalPrice(option: PricingOption): object {
  return option.fixed_price === undefined ? option : { ...option, floor_price: undefined };
}

function onePerDomain(selector: Product['publisher_properties'][number]): object[] {
  const { publisher_domains: domains, ...rest } = selector as { publisher_domains?: string[] };
  return domains?.map((publisher_domain) => ({ ...rest, publisher_domain })) ?? [selector];
}

/** An entry for a fine action counts before one for the coarse action that covers it. */
function fineActions({ allowed_actions: rules }: Product): object[] | undefined {
  if (!rules) return undefined;
  const implied = rules.flatMap((rule) =>
    (COARSE[rule.action] ?? []).map((action) => ({ ...rule, action })),
  );
  const all = [...rules.filter((rule) => !COARSE[rule.action]), ...implied];
  return all.filter(
    (rule, index) => all.findIndex((each) => each.action === rule.action) === index,
  );
}
