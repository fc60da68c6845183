import { object, project } from '../../support/project.js';

const text = { type: 'string' };
const open = (properties, required = []) => ({
  ...object(properties, required),
  additionalProperties: true,
});
const taskStatus = { type: 'string', enum: ['submitted', 'completed', 'failed'] };

/** A small AdCP tree. Each minor release changes it in the ways that the real ones do. */
export function tree(minor, prefix = '') {
  const since = (first, value, before) => (minor >= first ? value : before);
  const tools = ['get_products', 'create_media_buy', ...since(2, ['list_products'], [])];
  const envelope = since(1, { status: taskStatus }, {});
  const files = {
    'index.json': { adcp_version: `3.${minor}.0`, schemas: {} },
    'manifest.json': {
      adcp_version: `3.${minor}.0`,
      tools: Object.fromEntries(
        [...tools, 'get_adcp_capabilities'].map((name) => {
          const schemas = {
            request_schema: `${name}-in.json`,
            response_schema: `${name}-out.json`,
          };
          return [name, { ...schemas, mutating: name === 'create_media_buy' }];
        }),
      ),
      error_codes: {
        INVALID_REQUEST: { recovery: 'correctable' },
        BUDGET_TOO_LOW: since(1, { recovery: 'correctable' }),
      },
    },
    'price.json': open({ amount: { type: 'number' } }, ['amount']),
    'product.json': open(
      {
        id: text,
        price: { $ref: 'price.json' },
        [since(1, 'currency_code', 'currency')]: text,
        card: since(1, text),
        format: text,
        channels: {
          type: 'array',
          minItems: 1,
          items: { enum: ['display', ...since(1, ['audio'], [])] },
        },
        state: { enum: ['live', ...since(2, ['retired'], [])] },
        bundled: { type: 'array', items: { $ref: 'product.json' } },
      },
      since(1, ['id'], ['id', 'format']),
    ),
    'get_products-in.json': open({
      brief: since(1, { ...text, maxLength: 10 }, text),
      limit: { type: 'integer', maximum: since(1, 100, 10) },
      [since(1, 'region_code', 'region')]: text,
      legacy: since(1, undefined, { type: 'boolean' }),
    }),
    'get_products-out.json': open(
      { ...envelope, products: { type: 'array', items: { $ref: 'product.json' } } },
      ['products'],
    ),
    'create_media_buy-in.json': open({
      idempotency_key: text,
      push_notification_config: { type: 'object' },
    }),
    'create_media_buy-out.json': open(
      {
        id: text,
        note: since(1, text),
        status: since(1, taskStatus, { enum: ['active', 'completed'] }),
      },
      ['id'],
    ),
    'list_products-in.json': since(2, open({})),
    'list_products-out.json': since(2, open({ count: { type: 'integer' } })),
    'get_adcp_capabilities-in.json': open({}),
    'get_adcp_capabilities-out.json': open({
      ...envelope,
      adcp: open({
        major_versions: { type: 'array' },
        supported_versions: since(1, { type: 'array' }),
      }),
    }),
  };
  const present = Object.entries(files).filter(([, schema]) => schema !== undefined);
  return Object.fromEntries(present.map(([path, schema]) => [prefix + path, schema]));
}

export function threeReleases() {
  return project({ ...tree(2), ...tree(1, '.releases/3.1/'), ...tree(0, '.releases/3.0/') });
}
