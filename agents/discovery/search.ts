import { isDeepStrictEqual } from 'node:util';
import type { AdcpContext } from 'adcp-codegen/runtime';
import type { GetProductsRequest, GetProductsResponse, Product, Targeting } from '../spec/index.js';
import { problem, type Problem, refuse, refuseAll, refuseAny } from '../base/errors.js';
import { bytesOf, limits } from '../base/limits.js';
import type { Offer } from '../model/catalogue.js';
import type { Supported } from '../model/services.js';
import { configurationOf, patched } from '../targeting/configured.js';
import { overlayProblems } from '../targeting/overlay.js';
import { meets, overlaySupportOf } from '../targeting/support.js';
import { configureProducts } from './configure.js';
import { isBridged } from '../base/releases.js';

interface Search {
  /** Turns the products that the catalogue found into those that the buyer gets. */
  finish(products: Product[], offer: Offer): Promise<Product[]>;
  view: Pick<GetProductsResponse, 'targeting_resolution'>;
  warnings?: Problem[];
}

/** Applies the targeting of `get_products` to the products that it finds. */
export async function readSearch(
  request: GetProductsRequest,
  context: AdcpContext,
): Promise<Search> {
  // Such a buyer could not see what targeting a product is bound to.
  if (isBridged(context.release)) {
    const warnings = (['targeting_overlay', 'required_overlay_support'] as const)
      .filter((key) => request[key])
      .map((key) =>
        problem(
          'UNSUPPORTED_FEATURE',
          'This field was not applied. It needs adcp_version 3.2.',
          key,
        ),
      );
    return { finish: async (products) => products, view: {}, warnings };
  }

  const { rules, supported } = context.services;
  const {
    filters = {},
    targeting_overlay: overlay = refinedTargeting(request),
    required_overlay_support: required,
  } = request;
  refuseAny(filters, ['audience_evidence_requirements'], 'filters.');
  checkAgreement(
    overlay,
    { geo_countries: filters.countries, geo_regions: filters.regions },
    'filters',
  );
  const brief_targeting = request.brief
    ? (await rules.readBrief(request.brief)).targeting
    : undefined;
  const targeting = searchTargeting(overlay, brief_targeting);

  return {
    view: { targeting_resolution: brief_targeting && { brief_targeting } },
    async finish(products, offer) {
      const able = supporting(products, required, supported);
      const bound = targeting
        ? await configureProducts(able, targeting, { offer, mayNarrow: true }, context)
        : able;
      return bound.map((product) => withSupport(product, supported));
    },
  };
}

/** What a search's fields and its brief ask for together. */
export function searchTargeting(
  overlay: Targeting | undefined,
  inBrief?: Targeting,
): Targeting | undefined {
  checkAgreement(overlay, inBrief, 'brief');
  const targeting = patched(inBrief, overlay);
  if (targeting && bytesOf(targeting) > limits.maxSearchTargetingBytes) {
    const message = `A search takes ${limits.maxSearchTargetingBytes} bytes of targeting. Send the rest with the purchase.`;
    refuse('INVALID_REQUEST', message, 'targeting_overlay');
  }
  refuseAll([...overlayProblems(overlay ?? {}, 'targeting_overlay')]);
  return targeting;
}

export function supporting(
  products: Product[],
  required: object | undefined,
  supported: Supported,
): Product[] {
  return required ? products.filter((product) => meets(product, required, supported)) : products;
}

function checkAgreement(
  overlay: Targeting | undefined,
  other: object | undefined,
  field: string,
): void {
  const asSet = (value: unknown) => (Array.isArray(value) ? new Set(value) : value);
  const stated: Record<string, unknown> = { ...overlay };
  for (const [key, value] of Object.entries(other ?? {})) {
    if (
      value === undefined ||
      stated[key] === undefined ||
      isDeepStrictEqual(asSet(value), asSet(stated[key]))
    )
      continue;
    refuse(
      'INVALID_REQUEST',
      `The ${field} and targeting_overlay disagree on ${key}.`,
      `targeting_overlay.${key}`,
    );
  }
}

/** A refinement that states no targeting keeps that of the products which it names. */
function refinedTargeting({ refine = [] }: GetProductsRequest): Targeting | undefined {
  for (const [index, entry] of refine.entries()) {
    const configuration =
      entry.scope === 'product' && configurationOf(entry.product_id, `refine[${index}].product_id`);
    if (configuration) return configuration.targeting;
  }
  return undefined;
}

const shown = new WeakMap<Supported, WeakMap<Product, Product>>();

/** A frozen product gives the same frozen copy each time, which is checked and serialised once. */
function withSupport(product: Product, supported: Supported): Product {
  const copy = () =>
    ({ ...product, overlay_support: overlaySupportOf(product, supported) }) as Product;
  if (!Object.isFrozen(product)) return copy();
  const copies = shown.get(supported) ?? shown.set(supported, new WeakMap()).get(supported)!;
  return copies.get(product) ?? copies.set(product, Object.freeze(copy())).get(product)!;
}
