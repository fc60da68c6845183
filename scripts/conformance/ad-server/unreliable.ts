import { setTimeout as sleep } from 'node:timers/promises';
import type { banner } from '../../load/buyer.js';
import { endpoint } from '../../load/endpoint.js';
import { seeded } from '../../load/random.js';

/** After this the seller gives a call up. */
export const TIMEOUT_MS = 1000;

interface Order {
  mediaBuyId: string;
  revision: number;
  lineItems: {
    package: { budget: number };
    isEnabled: boolean;
    creatives: ReturnType<typeof banner>[];
  }[];
}

/** An ad server on which the last write wins, whatever its revision. */
export async function startUnreliableAdServer(seed: string) {
  const orders = new Map<string, ReturnType<typeof summaryOf>>();
  const counts = {
    calls: 0,
    slow: 0,
    storedThenFailed: 0,
    failed: 0,
    late: 0,
    refused: 0,
    overwroteNewer: 0,
  };
  const called = new Set<string>();
  const random = seeded(`${seed} ad server`);
  let [isReliable, lastActivity] = [false, performance.now()];

  function store(order: Order): void {
    if (order.revision < (orders.get(order.mediaBuyId)?.revision ?? 0)) counts.overwroteNewer++;
    orders.set(order.mediaBuyId, summaryOf(order));
    lastActivity = performance.now();
  }

  const url = await endpoint<Order>(async (order, method) => {
    if (method === 'POST') return [200, []];
    counts.calls++;
    called.add(order.mediaBuyId);
    lastActivity = performance.now();
    const luck = isReliable ? 1 : random();
    // Only new buys: the run of commitments refuses changes, which are then undone.
    const isNew = !orders.has(order.mediaBuyId);
    if (luck < 0.02 && isNew && order.lineItems.some((item) => item.isEnabled)) {
      counts.refused++;
      return [422];
    }
    if (luck < 0.04) {
      counts.failed++;
      return [503];
    }
    if (luck < 0.1) {
      counts.storedThenFailed++;
      store(order);
      return [502];
    }
    if (luck < 0.2) {
      counts.late++;
      await sleep(TIMEOUT_MS * (2 + 1.5 * random()));
    } else if (luck < 0.3) {
      counts.slow++;
      await sleep((TIMEOUT_MS / 2) * random());
    }
    store(order);
    return [200];
  });
  return {
    url,
    orders,
    called,
    counts,
    recover: () => void ([isReliable, lastActivity] = [true, performance.now()]),
    quietMs: () => performance.now() - lastActivity,
  };
}

function summaryOf({ revision, lineItems }: Order) {
  const items = lineItems.map(({ package: { budget }, isEnabled, creatives }) => {
    return { budget, isEnabled, files: creatives.map((each) => each.assets.image.url) };
  });
  return { revision, items };
}
