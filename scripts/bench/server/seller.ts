import { SellerProcess } from '../../load/seller.js';
import { httpChannel } from './channels.js';
import type { Subject } from './subject.js';
import { key } from './subjects/products.js';

/** Starts a project from `buildSeller` as a server under test. */
export async function startSeller(project: string): Promise<Subject> {
  const env = { ADCP_API_KEYS: `buyer:${key}`, ADCP_RATE_LIMIT: '0' };
  const seller = await new SellerProcess(project, env).start({ isProbed: true });
  const port = Number(new URL(seller.url).port);
  let cpuMicros = 0;
  return {
    port,
    open: (count) => Array.from({ length: count }, () => httpChannel(port)),
    async usage() {
      const { cpuMs, rss, heapUsed } = await seller.usage();
      return { cpuMicros: (cpuMicros += cpuMs * 1000), rss, heapUsed };
    },
    stop: () => seller.kill(),
  };
}
