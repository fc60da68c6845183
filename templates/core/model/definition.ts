import type { Migrations, SellerState, Services } from 'adcp-codegen/runtime';
import type { AdServer } from './ad-server.js';
import type { Decisions, ProtocolRules } from './rules.js';
import type { CoreServices, Supported } from './services.js';

/** All that is yours in a seller, but for the catalogue and the handlers. */
export interface SellerDefinition {
  specialisms: readonly string[];
  supported: Supported;
  /** Your decisions, and any of AdCP's rules that you replace. */
  rules: Decisions & Partial<ProtocolRules>;
  /** Called once, after the migrations. */
  services: (state: SellerState, env: NodeJS.ProcessEnv) => OwnServices;
  /** Your own tables. */
  migrations?: Migrations;
}

/** Your ad server, and whatever else you have added to `Services`. */
export type OwnServices = Omit<Services, keyof CoreServices> & { adServers: { live?: AdServer } };
