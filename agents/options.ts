import type { AdcpServerOptions, Scenario } from 'adcp-codegen/runtime';
import { mergeGuides } from '../runtime/advertise/guide.js';
import { accountOptions } from './accounts/options.js';
import { adServersOf, destinationsOf, migrationsOf, servicesOf, supportedOf } from './assemble.js';
import { timeoutOf } from './base/http-adapter.js';
import { recheckJob } from './buys/recheck.js';
import { expiryJob } from './buys/waiting.js';
import { capabilitiesOf } from './capabilities.js';
import { prepareCatalogue } from './catalogue/prepare.js';
import { sellerGuide } from './guide/index.js';
import { deliveryJobs } from './jobs/index.js';
import type { Catalogue } from './model/catalogue.js';
import type { AgentDefinition, SellerDefinition, SignalsDefinition } from './model/definition.js';
import type { Seller } from './model/services.js';
import { checkDecisions } from './requests/start.js';
import { accountScenarios, sellerScenarios } from './sandbox/scenarios.js';
import { followSignals, signalsPath } from './signals/catalogue.js';
import { activationDelivery } from './signals/delivery.js';
import { signalsGuide } from './signals/guide.js';
import { findTool } from './spec/index.js';
import { staffNotices, tellStaff } from './staff/tell.js';

/** What one kind of agent adds to the server. */
interface Kit extends Pick<AdcpServerOptions, 'banner' | 'outbox' | 'anonymous'> {
  /** Set while its adapter is simulated: what that means, and how to connect a real one. */
  pretence: string | undefined;
  scenarios?: Record<string, Scenario>;
}

/** Everything that the runtime needs to know about a seller: the options of `createServer`. */
export function sellerOptions(
  seller: SellerDefinition,
  catalogue: Catalogue,
  env: NodeJS.ProcessEnv,
): AdcpServerOptions {
  return optionsOf(seller, catalogue, env);
}

/** The same for an agent that sells only signals. */
export function signalsOptions(
  agent: SignalsDefinition,
  env: NodeJS.ProcessEnv,
): AdcpServerOptions {
  return optionsOf(agent, undefined, env);
}

function optionsOf(
  agent: AgentDefinition,
  written: Catalogue | undefined,
  env: NodeJS.ProcessEnv,
): AdcpServerOptions {
  checkDecisions();
  let started: Seller | undefined;
  function reloaded(mistake?: string): void {
    Object.assign(capabilities, declare());
    if (mistake === undefined || !started) return;
    const text = `The catalogue has a mistake, so the last good one is served. ${mistake}`;
    tellStaff(started, { key: 'catalogue', text, path: '/status' }).catch(console.error);
  }
  const catalogue = written && prepareCatalogue(written, ({ problem }) => reloaded(problem?.text));
  const signals =
    agent.signals &&
    (agent.signals.catalogue ?? followSignals(signalsPath(env), agent.specialisms, reloaded));
  const declare = () => capabilitiesOf(agent, supportedOf(agent, env), catalogue, signals);
  const capabilities = declare();

  const kits = [catalogue && sellerKit(agent, env), signals && signalsKit(agent, env)].filter(
    (kit) => kit !== undefined,
  );
  const guided = signals ? { ...agent, guide: mergeGuides(signalsGuide, agent.guide) } : agent;
  const pretences = env.ADCP_SANDBOX === '1' ? [] : kits.flatMap((kit) => kit.pretence ?? []);
  const joined = <Value>(part: (kit: Kit) => Value) =>
    Object.assign({}, ...kits.map(part)) as Value;
  return {
    env,
    banner: joined((kit) => kit.banner),
    loopbackOnly:
      pretences.length > 0
        ? `${pretences.join(' ')} For a test deployment, set ADCP_SANDBOX=1.`
        : undefined,
    anonymous: kits.flatMap((kit) => kit.anonymous ?? []),
    specialisms: agent.specialisms,
    capabilities,
    guide: catalogue ? sellerGuide(guided, supportedOf(agent, env), catalogue) : guided.guide,
    migrations: migrationsOf(agent, env),
    ...accountOptions,
    services(state) {
      started = { ...state, services: servicesOf(agent, state, env, catalogue, signals) };
      return started.services;
    },
    besideDev: async () => (await import('./console/serve.js')).serveBesideDev(started!, env),
    outbox: { ...joined((kit) => kit.outbox), staff_notice: staffNotices(env) },
    testController: { scenarios: { ...accountScenarios, ...joined((kit) => kit.scenarios) } },
  };
}

function sellerKit(agent: AgentDefinition, env: NodeJS.ProcessEnv): Kit {
  const { live } = adServersOf(agent, env);
  return {
    banner: {
      'Ad server': live ? adapterName(env.AD_SERVER_URL) : 'simulated, so no ad is served',
    },
    pretence: live
      ? undefined
      : 'The ad server is simulated, so no ad would be served. Set AD_SERVER_URL, or put your own in src/services.ts.',
    anonymous: ['get_products', 'list_creative_formats', 'list_products'].filter(findTool),
    outbox: {
      ...deliveryJobs(env),
      creative_recheck: recheckJob,
      approval_expiry: expiryJob,
    },
    scenarios: sellerScenarios(),
  };
}

function signalsKit(agent: AgentDefinition, env: NodeJS.ProcessEnv): Kit {
  const live = destinationsOf(agent, env);
  return {
    banner: {
      Destinations: live
        ? adapterName(env.DESTINATIONS_URL)
        : 'simulated, so no signal is delivered',
    },
    pretence: live
      ? undefined
      : 'The destinations are simulated, so no signal would be delivered. Set DESTINATIONS_URL, or put your own in src/signals.ts.',
    outbox: {
      signal_activation: { ...activationDelivery, timeoutMs: timeoutOf(env, 'DESTINATIONS') },
    },
  };
}

function adapterName(url: string | undefined): string {
  return url ? new URL(url).origin : 'your own adapter';
}
