import type { JsonObject } from '../../runtime/json.js';

/** The core's schemas, by path. */
export type Tree = Record<string, JsonObject>;

/**
 * What the core understands beyond the release that its spec is made from. Add only what its code
 * acts on: whatever is not in its spec is refused.
 */
export function addWhatTheCoreKnows(tree: Tree): void {
  const at = (file: string, ...keys: string[]) =>
    keys.reduce((schema, key) => schema[key] as JsonObject, tree[file]!);
  const fieldsOf = (file: string, ...keys: string[]) => at(file, ...keys, 'properties');
  const ref = (file: string) => ({ $ref: `/${file}` });

  // 3.1 has a media buy's events here too. The core fails only the account that asks for them.
  const events = at('core/notification-config.json', 'properties', 'event_types', 'items');
  events['enum'] = [
    events['enum']!,
    'scheduled',
    'final',
    'delayed',
    'adjusted',
    'impairment',
  ].flat();

  // The rest is from 3.2.11.
  const name = { type: 'string', minLength: 1, maxLength: 255, pattern: '\\S' };
  fieldsOf('media-buy/buy-products-request.json')['name'] = name;
  fieldsOf('media-buy/accept-proposal-request.json')['name'] = name;
  at('media-buy/media-buy-commitment-response.json', 'oneOf', '0', 'properties')['name'] = name;
  fieldsOf('media-buy/list-creative-formats-request.json')['account'] =
    ref('core/account-ref.json');
  fieldsOf('core/targeting-overlay-requirements.json')['frequency_cap_support'] = {
    type: 'object',
  };

  const row = at(
    'account/sync-accounts-response.json',
    'oneOf',
    '0',
    'properties',
    'accounts',
    'items',
  );
  (row['properties'] as JsonObject)['account'] = ref('core/account-ref.json');
  makeOptional(row, 'brand', 'operator');

  makeOptional(at('media-buy/get-media-buy-delivery-response.json'), 'currency');
  for (const name of ['get-media-buy-delivery-response', 'media-buy-delivery-webhook-result']) {
    const file = `media-buy/${name}.json`;
    fieldsOf(file, 'properties', 'reporting_period')['timezone'] = { type: 'string' };
    fieldsOf(file, 'properties', 'media_buy_deliveries', 'items')['currency'] = { type: 'string' };
  }

  const dimensions = Object.entries(fieldsOf('core/targeting.json'));
  tree['core/targeting-input.json'] = {
    $schema: tree['core/targeting.json']!['$schema']!,
    type: 'object',
    properties: Object.fromEntries(
      dimensions.map(([key, schema]) => [key, { anyOf: [schema, { type: 'null' }] }]),
    ),
  };
  for (const name of ['package-request', 'package-update', 'package-control', 'product-purchase'])
    fieldsOf(`media-buy/${name}.json`)['targeting_overlay'] = ref('core/targeting-input.json');
}

function makeOptional(schema: JsonObject, ...keys: string[]): void {
  schema['required'] = (schema['required'] as string[]).filter((key) => !keys.includes(key));
}
