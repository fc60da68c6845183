import type { Guide } from '../../advertise/guide.js';

/** Each line is said if its tool is served. The seller core has its own, with more to say. */
const STEPS = {
  get_adcp_capabilities: 'get_adcp_capabilities says what this agent supports.',
  sync_accounts: 'sync_accounts sets up the account that other calls name.',
  get_products: 'get_products finds what is for sale, with the ids that an order needs.',
  create_media_buy: 'create_media_buy places an order. Place each order once.',
  sync_creatives: 'sync_creatives uploads ads, and assigns them to the packages of an order.',
  get_media_buy_delivery: 'get_media_buy_delivery reports what has run.',
  get_signals: 'get_signals finds audiences, with the ids that an activation needs.',
  activate_signal: 'activate_signal makes one of them usable on a platform.',
  get_task_status:
    'A reply with status "submitted" is not done yet: poll get_task_status with its task_id, and do not send the request anew.',
};

/** What every AdCP agent tells a model, before its own guide. */
export function adcpGuide(served: readonly string[]): Guide {
  const steps = Object.entries(STEPS).filter(([tool]) => served.includes(tool));
  const lines = [
    'This is an AdCP agent. Leave out any field that you do not need.',
    ...steps.map(([, text], index) => `${index + 1}. ${text}`),
  ];
  return {
    instructions: lines.join('\n'),
    tools: {
      '*': {
        rare: [
          '*.context',
          '*.context_id',
          '*.ext',
          '*.adcp_version',
          '*.adcp_major_version',
          '*.brand.countries',
          '*.brand.industries',
          '*.brand.data_subject_contestation',
          '*.brand.brand_kit_override',
          'push_notification_config.token',
          'push_notification_config.authentication',
        ],
        notes: {
          idempotency_key: 'A new UUID for each request. Repeat one only to retry that request.',
          push_notification_config: 'Only if you run a webhook receiver. Give an operation_id.',
        },
      },
    },
  };
}
