import type { SellerState } from 'adcp-codegen/runtime';
import type { AdServers, OwnServices } from '../generated/seller/index.js';

export const adServers: AdServers = {
  // Put your own AdServer here, or set AD_SERVER_URL. With neither it is simulated: no ad is
  // served, and delivery figures are made up.
  live: undefined,
};

/** What your handlers and rules find in `context.services`, beside the core's own. */
export function createServices(_state: SellerState, _env: NodeJS.ProcessEnv): OwnServices {
  return {};
}
