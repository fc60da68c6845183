// One small seller, written on each side. The handlers' bodies are the same text.
import { camelCase, kebabCase } from '../../../generator/model/names.js';

const catalogue = `export const slots = [{ id: 'home', name: 'Home page', cpm: 12 }];
export const buys = new Map<string, { budget: number; packages: string[] }>();
`;

const bodies = {
  get_products: `async (request) => ({
  cache_scope: 'public',
  products: slots
    .filter((slot) => !request.brief || request.brief.includes(slot.name))
    .map((slot) => ({
      product_id: slot.id,
      name: slot.name,
      description: slot.name,
      publisher_properties: [{ publisher_domain: 'news.example', selection_type: 'all' }],
      format_ids: [{ agent_url: 'https://news.example', id: 'banner' }],
      delivery_type: 'guaranteed',
      pricing_options: [
        { pricing_option_id: 'cpm', pricing_model: 'cpm', currency: 'USD', fixed_price: slot.cpm },
      ],
      reporting_capabilities: {
        available_reporting_frequencies: ['daily'],
        expected_delay_minutes: 60,
        timezone: 'UTC',
        supports_webhooks: false,
        available_metrics: ['impressions', 'spend'],
        date_range_support: 'date_range',
      },
    })),
})`,
  create_media_buy: `async (request) => {
  const id = crypto.randomUUID();
  const packages = (request.packages ?? []).map((wanted, index) => ({
    package_id: id + index,
    product_id: wanted.product_id,
    budget: wanted.budget,
  }));
  const budget = packages.reduce((sum, each) => sum + (each.budget ?? 0), 0);
  buys.set(id, { budget, packages: packages.map((each) => each.package_id) });
  return {
    media_buy_id: id,
    media_buy_status: 'pending_creatives',
    confirmed_at: new Date().toISOString(),
    revision: 1,
    packages,
  };
}`,
  get_media_buy_delivery: `async (request) => ({
  status: 'completed',
  reporting_period: { start: '2027-01-01T00:00:00Z', end: '2027-01-02T00:00:00Z' },
  currency: 'USD',
  media_buy_deliveries: (request.media_buy_ids ?? []).map((id) => ({
    media_buy_id: id,
    status: 'active',
    totals: { impressions: 0, spend: buys.get(id)?.budget ?? 0 },
    by_package: [],
  })),
})`,
};

export const tools = Object.keys(bodies);
const entries = Object.entries(bodies);

export const ourSeller: Record<string, string> = {
  'src/catalogue.ts': catalogue,
  'src/main.ts': `import { createServer } from '../generated/server.js';

await createServer().run();
`,
  ...Object.fromEntries(
    entries.map(([tool, body]) => [
      `handlers/${kebabCase(tool)}.ts`,
      `import { ${camelCase(tool)} } from '../generated/tools/${kebabCase(tool)}.js';
import { buys, slots } from '../src/catalogue.js';

export default ${camelCase(tool)}.implement(${body});
`,
    ]),
  ),
};

export const officialSeller: Record<string, string> = {
  'src/catalogue.ts': catalogue,
  'src/main.ts': `import { serve } from '@adcp/sdk/server';
import { createAdcpServer } from '@adcp/sdk/server/legacy/v5';
import { buys, slots } from './catalogue.js';

const agent = createAdcpServer({
  name: 'seller',
  version: '1.0.0',
  mediaBuy: { ${entries.map(([tool, body]) => `${camelCase(tool)}: ${body}`).join(',\n')} },
});
serve(() => agent);
`,
};
