import type { Migrations, SellerState } from 'adcp-codegen/runtime';
import { SimulatedAdServer } from './ad-server/simulated.js';
import { coreMigrations } from './db/migrations.js';
import type { SellerDefinition } from './model/definition.js';
import { coreRules } from './rules.js';
import { withSandbox } from './sandbox/rules.js';
import { fieldListsWith } from './requests/fields.js';

/** Puts the core and your parts together, alike for the server and for the operator's command. */
export function servicesOf(seller: SellerDefinition, state: SellerState, env: NodeJS.ProcessEnv) {
  const own = seller.services(state, env);
  const rules = { ...coreRules, ...seller.rules };
  const simulated = new SimulatedAdServer(state.db);
  return {
    ...own,
    supported: seller.supported,
    fields: fieldListsWith(seller.fields),
    rules: env.ADCP_SANDBOX === '1' ? withSandbox(rules) : rules,
    adServers: { live: own.adServers.live ?? simulated, sandbox: simulated },
  };
}

export function migrationsOf({ migrations = {} }: SellerDefinition): Migrations {
  const taken = Object.keys(migrations).find((name) => name in coreMigrations);
  if (taken) throw new Error(`The seller core has the migration ${taken}. Leave it out of yours.`);
  return { ...coreMigrations, ...migrations };
}
