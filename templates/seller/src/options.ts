import type { AdcpServerOptions } from 'adcp-codegen/runtime';
import { resolveAccount } from './accounts/resolve.js';
import { SimulatedAdServer } from './ad-server/simulated.js';
import { capabilitiesOf } from './capabilities.js';
import type { Catalogue } from './catalogue/load.js';
import { migrations } from './db/migrations.js';
import { scenarios } from './sandbox/scenarios.js';
import { createAdServers } from './services.js';
import { specialisms } from './specialisms.js';

/** Everything that the runtime needs to know about this seller. */
export function sellerOptions(catalogue: Catalogue, env: NodeJS.ProcessEnv): AdcpServerOptions {
  const isSandboxServer = env.ADCP_SANDBOX === '1';
  return {
    env,
    specialisms,
    capabilities: capabilitiesOf(catalogue),
    migrations,
    resolveAccount,
    services: ({ db }) => {
      const adServers = createAdServers(db);
      if (adServers.live instanceof SimulatedAdServer && !isSandboxServer) {
        console.warn('The ad server is simulated, so no ad will be served. See src/services.ts.');
      }
      return { catalogue, isSandboxServer, adServers };
    },
    testController: { scenarios },
  };
}
