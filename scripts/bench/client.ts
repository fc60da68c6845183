// The generated client beside the official buyer: each one's own CPU time, against one seller.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { spec } from '../../generated/spec.js';
import { getAdcpCapabilities } from '../../generated/tools/get-adcp-capabilities.js';
import { getProducts } from '../../generated/tools/get-products.js';
import { createAdcpServer } from '../../runtime/internal.js';
import { officialSdkFolder, repoRoot } from '../peers.js';
import { type Figures, sizes } from './client/measure.js';
import { key, productsFor } from './server/subjects/products.js';
import { printTable } from './timing.js';

const outdir = join(repoRoot, '.cache/bench/client');
buildSync({
  entryPoints: ['ours', 'official', 'bare-mcp'].map((name) =>
    join(import.meta.dirname, `client/${name}.ts`),
  ),
  outdir,
  outExtension: { '.js': '.mjs' },
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});

// The official buyer drops a product that has no `format_options`.
const format_options = [{ format_kind: 'video_hosted', params: { duration_ms_exact: 30_000 } }];
const handler = getProducts.implement(async (request) => {
  const { products, ...rest } = productsFor(request);
  return { ...rest, products: products.map((each) => ({ ...each, format_options })) } as never;
});
const server = createAdcpServer(
  { spec, handlers: { 'get-products.ts': handler }, tools: [getAdcpCapabilities] },
  {
    mode: 'test',
    capabilities: { media_buy: { features: { canonical_creatives: true } } },
    env: { PORT: '0', LOG_LEVEL: 'silent', ADCP_RATE_LIMIT: '0', ADCP_API_KEYS: `buyer:${key}` },
  },
);
const { url } = await server.listen();

async function figuresOf(buyer: string, path: string): Promise<number[]> {
  const env = { ...process.env, SDK_FOLDER: officialSdkFolder() };
  const args = [join(outdir, `${buyer}.mjs`), url + path, key];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env });
  const { firstMs, callMs } = JSON.parse(stdout.trim().split('\n').at(-1)!) as Figures;
  return [firstMs, ...sizes.map((size) => callMs[size]!)];
}

const cases = ['start to first reply', ...sizes.map((size) => `${size} products`)];
const shown = (ms: number | undefined) =>
  ms === undefined ? '' : `${Number(ms.toPrecision(3))} ms`;
const rows: string[][] = [];
for (const protocol of ['MCP', 'A2A']) {
  const path = `/${protocol.toLowerCase()}`;
  const [ours, official] = [await figuresOf('ours', path), await figuresOf('official', path)];
  const bare = protocol === 'MCP' ? await figuresOf('bare-mcp', path) : [];
  cases.forEach((name, at) => {
    const ratio = `${(official[at]! / ours[at]!).toFixed(1)}x`;
    rows.push([
      `${protocol}, ${name}`,
      shown(ours[at]),
      shown(official[at]),
      ratio,
      shown(bare[at]),
    ]);
  });
}
await server.close();
printTable(["The buyer's CPU time", 'Ours', 'Official buyer', 'Ratio', 'Bare MCP client'], rows);
