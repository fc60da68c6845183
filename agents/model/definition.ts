import type { Migrations, SellerState, Services } from 'adcp-codegen/runtime';
import type { Decisions, ProtocolRules } from './rules.js';
import type { AdServers, CoreServices, Supported } from './services.js';
import type { FieldChanges, NewFields } from './field-lists.js';

/** All that is yours in a seller, but for the catalogue and the handlers. */
export type SellerDefinition = [keyof NewFields] extends [never]
  ? Parts
  : Parts & { fields: NewFields };

interface Parts {
  specialisms: readonly string[];
  supported: Supported;
  /** Your decisions, and any of AdCP's rules that you replace. */
  rules: Decisions & Partial<ProtocolRules>;
  /** What your own rules and handlers do with a request's field, where that differs from the core. */
  fields?: FieldChanges;
  /** Without a live one, `AD_SERVER_URL` names it, or else it is simulated. */
  adServers: AdServers;
  /** Called once, after the migrations. */
  services: (state: SellerState, env: NodeJS.ProcessEnv) => OwnServices;
  /** Your own tables. */
  migrations?: Migrations;
}

/** Whatever you have added to `Services`. */
export type OwnServices = Omit<Services, keyof CoreServices>;
