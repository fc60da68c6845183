import type { Profile } from '../../dispatch/profile.js';
import { adcpGuide } from './guide.js';

/** AdCP reserves these JSON-RPC codes for refusals that come before dispatch. */
const rpcCodes = {
  AUTH_MISSING: -32028,
  AUTH_INVALID: -32028,
  RATE_LIMITED: -32029,
  SERVICE_UNAVAILABLE: -32027,
};

export const adcpProfile: Profile = {
  description: 'An AdCP agent',
  guide: adcpGuide,
  skillTag: 'adcp',
  rpcErrorFor: ({ code, message, recovery, retryAfter }) => ({
    code: rpcCodes[code],
    data: { adcp_error: { code, message, recovery, retry_after: retryAfter } },
  }),
  // Not `required`: the same card serves 0.3 buyers, who predate it and never activate it.
  a2aExtension: {
    uri: 'https://adcontextprotocol.org/extensions/adcp/v3',
    description: 'AdCP tasks as {skill, input} data parts',
  },
  withA2aWebhook: (input, webhook) => ({ push_notification_config: webhook, ...input }),
};
