import { randomUUID } from 'node:crypto';
import { valueAt, type Fields } from '../../../agents/spec/paths.js';

export type Call = (tool: string, request: Fields) => Promise<Fields>;

const inDays = (days: number) =>
  `${new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10)}T00:00:00Z`;
const at = (value: unknown, path: string) => valueAt(value, path.split('.'));

/** What a buyer does with a scaffolded seller, in the names of the unchanged spec. */
export async function runCampaign(call: Call, tools: readonly string[]): Promise<void> {
  const write: Call = (tool, request) => call(tool, { idempotency_key: randomUUID(), ...request });
  const brand = { domain: 'brand.example' };
  const account = { brand, operator: 'agency.example' };
  const flight = { start_time: inDays(3), end_time: inDays(13) };
  const choice = { product_id: 'run_of_site_display', pricing_option_id: 'fixed', budget: 1200 };
  const window = { interval: 1, unit: 'days' };
  const terms = {
    pacing: 'even',
    targeting_overlay: {
      geo_countries: ['US'],
      language: ['en'],
      frequency_cap: { max_impressions: 3, per: 'devices', window },
    },
  };

  await call('get_adcp_capabilities', {});
  await write('sync_accounts', { accounts: [{ ...account, billing: 'operator' }] });
  await call('list_accounts', { status: 'active' });
  await call('list_creative_formats', { pagination: { max_results: 2 } });
  const filters = { delivery_type: 'non_guaranteed', channels: ['display'] };
  const found = await call('get_products', { buying_mode: 'brief', brief: 'banners', filters });
  const format_id = at(found, 'products.0.format_ids.0');
  const image = { asset_type: 'image', url: 'https://cdn.example/a.png', width: 300, height: 250 };
  const creative = {
    creative_id: 'spring',
    name: 'Spring',
    format_id,
    assets: { image },
    tags: ['a'],
  };
  await write('sync_creatives', { account, creatives: [creative], validation_mode: 'strict' });
  await call('list_creatives', { account, sort: { field: 'name', direction: 'asc' } });
  const creative_assignments = [{ creative_id: 'spring', weight: 100 }];
  const packages = [{ ...choice, ...terms, creative_assignments }];
  const buy = await write('create_media_buy', {
    account,
    brand,
    ...flight,
    po_number: 'PO-1',
    packages,
  });
  const { media_buy_id } = buy;
  const raise = { package_id: at(buy, 'packages.0.package_id'), budget: 1500 };
  await write('update_media_buy', { account, media_buy_id, packages: [raise] });
  await call('get_media_buy_delivery', { account, media_buy_ids: [media_buy_id] });

  if (tools.includes('buy_products')) {
    const { feed_version } = await call('list_products', { account, max_results: 2 });
    const purchases = [{ ...choice, ...terms }];
    const bought = await write('buy_products', { account, feed_version, ...flight, purchases });
    const { media_buy_id, revision } = bought;
    await write('control_media_buy', { account, media_buy_id, revision, paused: true });
  }
  await call('get_media_buys', { account, media_buy_ids: [media_buy_id], include_history: 5 });
  await write('update_media_buy', { account, media_buy_id, canceled: true });
  // A probe that was booked would show here.
  const status_filter = ['pending_creatives', 'pending_start', 'paused'];
  await call('get_media_buys', { account, status_filter });
}
