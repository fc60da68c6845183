import type { AdcpServerOptions } from 'adcp-codegen/runtime';
import { migrationsOf, servicesOf } from './assemble.js';
import { capabilitiesOf } from './capabilities.js';
import type { Catalogue } from './model/catalogue.js';
import type { SellerDefinition } from './model/definition.js';
import { scenarios } from './sandbox/scenarios.js';
import { prepareCatalogue } from './catalogue/prepare.js';

/** Everything that the runtime needs to know about a seller: the options of `createServer`. */
export function sellerOptions(
  seller: SellerDefinition,
  written: Catalogue,
  env: NodeJS.ProcessEnv,
): AdcpServerOptions {
  const catalogue = prepareCatalogue(written);
  return {
    env,
    anonymous: ['get_products', 'list_creative_formats'],
    specialisms: seller.specialisms,
    capabilities: capabilitiesOf(catalogue, seller.supported),
    migrations: migrationsOf(seller),
    resolveAccount: (reference, context) =>
      context.services.rules.resolveAccount(reference, context),
    services: (state) => ({ ...servicesOf(seller, state, env), catalogue }),
    testController: { scenarios },
  };
}
