import type { Migrations, SellerState } from 'adcp-codegen/runtime';
import { httpAdServer } from './ad-server/http.js';
import { coreMigrations, markSimulatedBuys } from './db/migrations/index.js';
import type { SellerDefinition } from './model/definition.js';
import { coreRules, release } from './release.js';
import { withSandbox } from './sandbox/rules.js';
import { fieldListsWith } from './requests/fields.js';
import { SettingError } from './base/errors.js';
import type { AdServers, Supported } from './model/services.js';

/** Puts the core and your parts together, alike for the server and for the operator's command. */
export function servicesOf(seller: SellerDefinition, state: SellerState, env: NodeJS.ProcessEnv) {
  const own = seller.services(state, env);
  const rules = { ...coreRules, ...seller.rules };
  return {
    ...own,
    supported: supportedOf(seller, env),
    release,
    fields: fieldListsWith(seller.fields),
    rules: env.ADCP_SANDBOX === '1' ? withSandbox(rules) : rules,
    adServers: adServersOf(seller, env),
  };
}

/** The simulator keeps to daily caps. A real ad server is not taken to, until you say so. */
export function supportedOf(seller: SellerDefinition, env: NodeJS.ProcessEnv): Supported {
  const { supported } = seller;
  return { ...supported, dailyCaps: supported.dailyCaps ?? !adServersOf(seller, env).live };
}

export function adServersOf({ adServers }: SellerDefinition, env: NodeJS.ProcessEnv): AdServers {
  if (adServers.live && env.AD_SERVER_URL) {
    throw new SettingError('AD_SERVER_URL is set, and src/services.ts has an ad server. Keep one.');
  }
  return { live: adServers.live ?? httpAdServer(env) };
}

export function migrationsOf(seller: SellerDefinition, env: NodeJS.ProcessEnv): Migrations {
  const { migrations = {} } = seller;
  const core = { ...coreMigrations, ...markSimulatedBuys(Boolean(adServersOf(seller, env).live)) };
  const taken = Object.keys(migrations).find((name) => name in core);
  if (taken)
    throw new SettingError(`The seller core has the migration ${taken}. Leave it out of yours.`);
  return { ...core, ...migrations };
}
