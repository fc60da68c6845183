import type { Database } from 'adcp-codegen/runtime';
import { SimulatedAdServer } from './ad-server/simulated.js';
import type { AdServer } from './ad-server/types.js';
import type { Catalogue } from './catalogue/load.js';

export interface AdServers {
  live: AdServer;
  /** Sandbox accounts never reach the live ad server. */
  sandbox: SimulatedAdServer;
}

export function createAdServers(db: Database): AdServers {
  return {
    // Put your own AdServer here. Until then no ad is served, and delivery figures are made up.
    live: new SimulatedAdServer(db),
    sandbox: new SimulatedAdServer(db),
  };
}

/** What booking needs. A handler's context is one, and the operator's command makes its own. */
export interface Seller {
  db: Database;
  services: { adServers: AdServers };
}

declare module 'adcp-codegen/runtime' {
  interface Services {
    catalogue: Catalogue;
    adServers: AdServers;
    /** Whether the server runs with `ADCP_SANDBOX=1`. */
    isSandboxServer: boolean;
  }
}
