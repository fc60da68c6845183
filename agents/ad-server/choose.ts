import type { AdServer } from '../model/ad-server.js';
import type { MediaBuy } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { problem, type Problem } from '../base/errors.js';

/** Whether no ad of this buy is really served. Buyers then see `sandbox: true`. */
export function isSimulated(buy: MediaBuy, { services }: Seller): boolean {
  return buy.sandbox || (buy.simulated ?? !services.adServers.live);
}

/** A real buy never falls back to the simulator: its calls fail until the ad server is set again. */
export function liveAdServer({ services }: Seller): AdServer {
  if (services.adServers.live) return services.adServers.live;
  throw new Error('This buy runs on a real ad server, and none is set. See AD_SERVER_URL.');
}

/** The `sandbox` of a reply about these buys. */
export function sandboxFlag(buys: MediaBuy[], seller: Seller): true | undefined {
  const isFlagged =
    buys.length > 0
      ? buys.some((buy) => isSimulated(buy, seller))
      : !seller.services.adServers.live;
  return isFlagged || undefined;
}

/** One flag covers a whole reply, so where it holds for only some buys, those are named. */
export function simulationWarnings(buys: MediaBuy[], seller: Seller): Problem[] {
  const simulated = buys.filter((buy) => isSimulated(buy, seller));
  if (simulated.length === 0 || simulated.length === buys.length) return [];
  const ids = simulated.map((buy) => buy.id).join(', ');
  return [
    problem(
      'UNSUPPORTED_FEATURE',
      `Only these buys are simulated, and the others are real: ${ids}.`,
      'sandbox',
    ),
  ];
}
