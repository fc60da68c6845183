import type { ScenarioContext } from 'adcp-codegen/runtime';
import { isFormat, isPricingOption, isProduct } from '../spec/index.js';
import { withAgentUrl } from '../catalogue/formats.js';
import { declaredFormat, declaredProduct } from '../base/declared.js';
import { checked, idParam, invalid, listParam, objectParam, type Params } from './params.js';
import { seedOnce } from './seed.js';

/** What `simulate_delivery` can make a seeded product report. */
const SIMULATED_METRICS = [
  'impressions',
  'spend',
  'clicks',
  'views',
  'completed_views',
  'conversions',
  'viewability',
];

/** A fixture states only what its test needs. The rest comes from the catalogue's first product. */
export function seedProduct(params: Params, context: ScenarioContext) {
  const product_id = idParam(params, 'product_id');
  const { agent_url, products } = context.services.catalogue;
  const model = products[0]!;
  const fixture = withAgentUrl(objectParam(params, 'fixture'), agent_url);
  const name = product_id.replaceAll(/[_-]/g, ' ');
  const properties = listParam(fixture, 'publisher_properties');
  const complete = {
    name,
    description: name,
    delivery_type: 'non_guaranteed',
    pricing_options: model.pricing_options,
    ...(!fixture.format_options && { format_ids: model.format_ids }),
    ...fixture,
    product_id,
    channels: Array.isArray(fixture.channels) ? fixture.channels.map(currentChannel) : undefined,
    publisher_properties:
      properties?.map((each) => ({ selection_type: 'all', ...each })) ?? model.publisher_properties,
    reporting_capabilities: {
      ...model.reporting_capabilities,
      available_metrics: SIMULATED_METRICS,
      ...objectParam(fixture, 'reporting_capabilities'),
    },
  };
  const product = declaredProduct(checked('fixture', complete, isProduct));
  // It goes on sale once it has a price of its own.
  if (!fixture.pricing_options) product.pricing_options = [];

  return seedOnce(context, ['product', product_id], params, {
    create: (fixtures) => void fixtures.products.push(product),
    always(fixtures) {
      fixtures.newestSet = [...(fixtures.isSetOpen ? fixtures.newestSet : []), product_id];
      fixtures.isSetOpen = true;
    },
  });
}

export function seedPricingOption(params: Params, context: ScenarioContext) {
  const productId = idParam(params, 'product_id');
  const pricing_option_id = idParam(params, 'pricing_option_id');
  const fixture = { pricing_model: 'cpm', currency: 'USD', ...objectParam(params, 'fixture') };
  const option = checked('fixture', { ...fixture, pricing_option_id }, isPricingOption);

  return seedOnce(context, ['pricing_option', productId, pricing_option_id], params, {
    create({ products }) {
      const index = products.findIndex((each) => each.product_id === productId);
      const product = products[index] ?? invalid('Seed the product first.');
      const others = product.pricing_options.filter(
        (each) => each.pricing_option_id !== pricing_option_id,
      );
      products[index] = declaredProduct({ ...product, pricing_options: [...others, option] });
    },
  });
}

export function seedCreativeFormat(params: Params, context: ScenarioContext) {
  const id = idParam(params, 'format_id');
  const format_id = { agent_url: context.services.catalogue.agent_url, id };
  const fixture = { name: id, ...objectParam(params, 'fixture'), format_id };
  const format = declaredFormat(checked('fixture', fixture, isFormat));
  return seedOnce(context, ['format', id], params, {
    create: (fixtures) => void fixtures.formats.push(format),
  });
}

/** AdCP 3 renamed the `video` channel, and fixtures still use the old name. */
function currentChannel(channel: unknown): unknown {
  return channel === 'video' ? 'olv' : channel;
}
