// The scaffolded 3.2 seller's `get_products` on loopback, for a buyer on each release.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSeller } from '../load/seller.js';
import { sdkTree } from '../peers.js';
import { inTurns } from './server/compare.js';
import { startSeller } from './server/seller.js';
import { load, type Workload } from './server/subject.js';
import { account, mcpCall } from './server/workloads.js';
import { printTable } from './timing.js';

const releases = ['3.2-beta.5', '3.1', '3.0'];
const folder = await buildSeller(`--schemas=${sdkTree('3.2.0-beta.5')}`);
const file = join(folder, 'catalogue.json');
const catalogue = JSON.parse(readFileSync(file, 'utf8')) as { products: { product_id: string }[] };

// A brief adds a note to each product, so those replies are not wholly made of frozen parts.
const requests = {
  wholesale: { buying_mode: 'wholesale' },
  brief: { buying_mode: 'brief', brief: 'video and display' },
};
const workloadsOf = (request: object) =>
  releases.map((adcp_version): Workload => {
    const message = mcpCall('get_products', { adcp_version, account, ...request });
    return { message, expected: `"adcp_version":"${adcp_version}"` };
  });

const rows: string[][] = [];
for (const copies of [1, 10]) {
  const products = Array.from({ length: copies }, (_, copy) =>
    catalogue.products.map((each) => ({ ...each, product_id: `${each.product_id}_${copy}` })),
  ).flat();
  writeFileSync(file, JSON.stringify({ ...catalogue, products, inventory: undefined }));
  const seller = await startSeller(folder);
  for (const [mode, request] of Object.entries(requests)) {
    const workloads = workloadsOf(request);
    for (const workload of workloads) await load(seller, workload, { seconds: 1 });
    const medians = await inTurns(workloads, (each) => load(seller, each, { seconds: 0.7 }));
    const [newest = NaN, ...earlier] = medians(({ cpuPerCall }) => cpuPerCall);
    const cells = earlier.flatMap((cost) => [cost.toFixed(0), `${(cost / newest).toFixed(2)}x`]);
    rows.push([`${products.length} products, ${mode}`, newest.toFixed(0), ...cells]);
  }
  await seller.stop();
}
printTable(['Server CPU µs a call', '3.2', '3.1', 'Ratio', '3.0', 'Ratio'], rows);
