import type { SellerState } from 'adcp-codegen/runtime';
import type { OwnServices } from '../generated/seller/index.js';

/** What handlers and rules find in `context.services`, beside the core's own. */
export function createServices(_state: SellerState, _env: NodeJS.ProcessEnv): OwnServices {
  return {
    adServers: {
      // Put your own AdServer here. Until then no ad is served, and delivery figures are made up.
      live: undefined,
    },
  };
}
