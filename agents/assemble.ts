import type { Migrations, SellerState } from 'adcp-codegen/runtime';
import { httpAdServer } from './ad-server/http.js';
import { SettingError } from './base/errors.js';
import { catalogueForStaff, NO_PRODUCTS } from './catalogue/prepare.js';
import { coreMigrations, markSimulatedBuys } from './db/migrations/index.js';
import type { AgentDefinition, SellerDefinition } from './model/definition.js';
import type { Decisions } from './model/rules.js';
import type { AdServers, CoreServices, Supported } from './model/services.js';
import type { Destinations, SignalCatalogue } from './model/signals.js';
import { fieldListsWith } from './requests/fields.js';
import { coreRules } from './rules.js';
import { wantsTask, withSandbox } from './sandbox/rules.js';
import { httpDestinations } from './signals/destinations.js';

/** An agent that sells no media never meets these. */
const NO_MEDIA: Omit<Decisions, 'firstStatus'> = {
  priceProducts: (products) => products,
  rankProducts: (products) => products,
  needsApproval: () => true,
  reviewCreative: () => 'hold',
};

export function sellsMedia(agent: AgentDefinition): agent is SellerDefinition {
  return 'adServers' in agent;
}

export function kindsOf(agent: AgentDefinition): CoreServices['kinds'] {
  if (!sellsMedia(agent)) return ['signals'];
  return agent.signals ? ['seller', 'signals'] : ['seller'];
}

export function makesProposals({ specialisms }: AgentDefinition): boolean {
  return specialisms.some((id) => id.replaceAll('_', '-') === 'sales-proposal-mode');
}

/** Puts the core and your parts together, alike for the server and for the operator's command. */
export function servicesOf(
  agent: AgentDefinition,
  state: SellerState,
  env: NodeJS.ProcessEnv,
  catalogue = sellsMedia(agent)
    ? catalogueForStaff(env.CATALOGUE || 'catalogue.json', agent.specialisms)
    : NO_PRODUCTS,
  signalCatalogue: SignalCatalogue = { signals: [] },
): CoreServices {
  const rules = { ...coreRules, ...NO_MEDIA, ...agent.rules };
  const adServers = adServersOf(agent, env);
  const destinations = destinationsOf(agent, env);
  return {
    ...agent.services?.(state, env),
    kinds: kindsOf(agent),
    isLive: Boolean(adServers.live ?? destinations),
    makesProposals: makesProposals(agent),
    catalogue,
    supported: supportedOf(agent, env),
    fields: fieldListsWith(agent.fields),
    ...(env.ADCP_SANDBOX === '1' ? { rules: withSandbox(rules), wantsTask } : { rules }),
    adServers,
    signals: agent.signals && { ...agent.signals, destinations, catalogue: signalCatalogue },
  };
}

/** The simulator keeps to daily caps. A real ad server is not taken to, until you say so. */
export function supportedOf(agent: AgentDefinition, env: NodeJS.ProcessEnv): Supported {
  const supported: Supported = { targeting: [], ...agent.supported };
  return { ...supported, dailyCaps: supported.dailyCaps ?? !adServersOf(agent, env).live };
}

export function adServersOf(agent: AgentDefinition, env: NodeJS.ProcessEnv): AdServers {
  if (!sellsMedia(agent)) return {};
  if (agent.adServers.live && env.AD_SERVER_URL) {
    throw new SettingError('AD_SERVER_URL is set, and src/services.ts has an ad server. Keep one.');
  }
  return { live: agent.adServers.live ?? httpAdServer(env) };
}

export function destinationsOf(
  { signals }: AgentDefinition,
  env: NodeJS.ProcessEnv,
): Destinations | undefined {
  if (signals?.destinations && env.DESTINATIONS_URL) {
    throw new SettingError('DESTINATIONS_URL is set, and src/signals.ts has an adapter. Keep one.');
  }
  return signals && (signals.destinations ?? httpDestinations(env));
}

export function migrationsOf(agent: AgentDefinition, env: NodeJS.ProcessEnv): Migrations {
  const { migrations = {} } = agent;
  const core = { ...coreMigrations, ...markSimulatedBuys(Boolean(adServersOf(agent, env).live)) };
  const taken = Object.keys(migrations).find((name) => name in core);
  if (taken) throw new SettingError(`The core has the migration ${taken}. Leave it out of yours.`);
  return { ...core, ...migrations };
}
