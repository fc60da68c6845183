import type { Migrations, SellerState, Services } from 'adcp-codegen/runtime';
import type { Guide } from '../../runtime/advertise/guide.js';
import type { Decisions, ProtocolRules } from './rules.js';
import type { AdServers, CoreServices, Supported } from './services.js';
import type { SignalsPart } from './signals.js';
import type { FieldChanges } from './field-lists.js';

/** All that is yours in an agent that sells signals and no media. */
export interface SignalsDefinition extends Shared {
  supported: Pick<Supported, 'billing' | 'paymentTerms'>;
  /** Your decision about new accounts, and any of AdCP's rules for accounts that you replace. */
  rules: Pick<Decisions, 'firstStatus'> & Partial<ProtocolRules>;
  signals: SignalsPart;
}

export type AgentDefinition = SellerDefinition | SignalsDefinition;

/** What every kind of agent has. */
interface Shared {
  specialisms: readonly string[];
  /** What handlers of your own promise. It is merged into what the core declares. */
  capabilities?: object;
  /** What your own rules and handlers do with a request's field, where that differs from the core. */
  fields?: FieldChanges;
  /** What models are told, in place of ours: the instructions, and the text of any tool or field. */
  guide?: Guide;
  /** Called once, after the migrations. */
  services?: (state: SellerState, env: NodeJS.ProcessEnv) => OwnServices;
  /** Your own tables. */
  migrations?: Migrations;
}

/** All that is yours in a seller, but for the catalogue and the handlers. */
export interface SellerDefinition extends Shared {
  supported: Supported;
  /** Your decisions, and any of AdCP's rules that you replace. */
  rules: Decisions & Partial<ProtocolRules>;
  /** Without a live one, `AD_SERVER_URL` names it, or else it is simulated. */
  adServers: AdServers;
  /** With this, the seller sells signals too. */
  signals?: SignalsPart;
}

/** Whatever you have added to `Services`. */
export type OwnServices = Omit<Services, keyof CoreServices>;
