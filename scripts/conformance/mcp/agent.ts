// An AdCP agent that gives each kind of reply: a success, an error and a submitted task.
import { spec } from '../../../generated/spec.js';
import { createMediaBuy } from '../../../generated/tools/create-media-buy.js';
import { getAdcpCapabilities } from '../../../generated/tools/get-adcp-capabilities.js';
import { getProducts } from '../../../generated/tools/get-products.js';
import { getTaskStatus } from '../../../generated/tools/get-task-status.js';
import { AdcpError, createAdcpServer, type AdcpServerOptions } from '../../../runtime/internal.js';

export const key = 'conformance-key-0123456789';
export const allowedBrief = { buying_mode: 'brief', brief: 'video' } as const;
export const refusedBrief = { buying_mode: 'brief', brief: 'tobacco' } as const;

const handlers = {
  'get-products.ts': getProducts.implement(({ brief }) => {
    if (brief !== refusedBrief.brief) return { cache_scope: 'public', products: [] };
    throw new AdcpError('POLICY_VIOLATION', 'We do not carry that.', { field: 'brief' });
  }),
  'create-media-buy.ts': createMediaBuy.implement((_, context) => context.submit()),
};

export function createAgent(env: AdcpServerOptions['env'] = {}) {
  return createAdcpServer(
    { spec, tools: [getAdcpCapabilities, getTaskStatus], handlers },
    {
      mode: 'test',
      env: { PORT: '0', LOG_LEVEL: 'silent', ADCP_API_KEYS: `buyer:${key}`, ...env },
      resolveAccount: () => ({ id: 'one', sandbox: false }),
    },
  );
}
