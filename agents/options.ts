import type { AdcpServerOptions } from 'adcp-codegen/runtime';
import { adServersOf, migrationsOf, servicesOf, supportedOf } from './assemble.js';
import { capabilitiesOf, release } from './release.js';
import { findTool } from './spec/index.js';
import type { Catalogue } from './model/catalogue.js';
import type { SellerDefinition } from './model/definition.js';
import { scenarios } from './sandbox/scenarios.js';
import { prepareCatalogue } from './catalogue/prepare.js';
import { adServerTimeoutMs } from './ad-server/http.js';
import { recheckJob } from './buys/recheck.js';
import { clockJob } from './jobs/clock.js';
import { orderDelivery } from './jobs/orders.js';
import { reportJob } from './jobs/reports.js';
import { staffNotices } from './staff/tell.js';

const SIMULATED =
  'The ad server is simulated, so no ad would be served. Set AD_SERVER_URL, or put your own in ' +
  'src/services.ts. For a test deployment, set ADCP_SANDBOX=1.';

/** Everything that the runtime needs to know about a seller: the options of `createServer`. */
export function sellerOptions(
  seller: SellerDefinition,
  written: Catalogue,
  env: NodeJS.ProcessEnv,
): AdcpServerOptions {
  const catalogue = prepareCatalogue(written);
  const { live } = adServersOf(seller, env);
  const isPretence = !live && env.ADCP_SANDBOX !== '1';
  return {
    env,
    banner: { 'Ad server': live ? describeAdServer(env) : 'simulated, so no ad is served' },
    loopbackOnly: isPretence ? SIMULATED : undefined,
    anonymous: ['get_products', 'list_creative_formats', 'list_products'].filter(findTool),
    specialisms: seller.specialisms,
    capabilities: capabilitiesOf(catalogue, supportedOf(seller, env)),
    migrations: migrationsOf(seller, env),
    resolveAccount: (reference, context) =>
      context.services.rules.resolveAccount(reference, context),
    services: (state) => ({ ...servicesOf(seller, state, env), catalogue }),
    outbox: {
      ad_server_order: { ...orderDelivery, timeoutMs: adServerTimeoutMs(env) },
      buy_clock: clockJob,
      delivery_report: reportJob,
      creative_recheck: recheckJob,
      staff_notice: staffNotices(env),
    },
    testController: { scenarios: { ...scenarios, ...release.scenarios } },
  };
}

function describeAdServer({ AD_SERVER_URL }: NodeJS.ProcessEnv): string {
  return AD_SERVER_URL ? new URL(AD_SERVER_URL).origin : 'your own adapter';
}
