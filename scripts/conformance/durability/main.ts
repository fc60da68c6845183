// One replica, as a process of its own.
import { setTimeout as sleep } from 'node:timers/promises';
import type { SellerState, Services } from 'adcp-codegen/runtime';
import { approveWaiting, createSeller } from './seller.js';

async function keepApproving(state: SellerState): Promise<never> {
  for (;;) {
    await sleep(100, undefined, { ref: false });
    // It fails while the database is down, and the next round makes up for it.
    await approveWaiting(state).catch(() => {});
  }
}

await createSeller({
  // Also how long the keys of a killed replica stay claimed.
  handlerTimeoutMs: 3000,
  services(state) {
    void keepApproving(state);
    return {} as Services;
  },
}).run();
