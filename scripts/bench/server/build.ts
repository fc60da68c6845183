import { build } from 'esbuild';
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { configFile, loadConfig } from '../../../generator/config.js';
import { generate } from '../../../generator/generate.js';
import { ensureCache } from '../../../generator/sync/index.js';
import { repoRoot } from '../../peers.js';

/** The tools of a media-buy seller. All are loaded; only get_products is called. */
const tools = `create_media_buy get_adcp_capabilities get_media_buy_delivery get_media_buys
  get_products get_task_status list_accounts list_creative_formats list_creatives list_tasks
  provide_performance_feedback sync_accounts sync_creatives sync_governance update_media_buy`;

const handler = `import { getProducts } from '../generated/tools/get-products.js';
import { productsFor } from '../src/products.js';

export default getProducts.implement(productsFor);
`;

const main = `import { createServer } from '../generated/server.js';

await createServer().run();
`;

/**
 * Generates a seller on the package that `npm run build` made, and bundles it as a project made by
 * `init` does. Returns the folder of the built servers.
 */
export async function buildSubjects(): Promise<string> {
  const root = join(repoRoot, '.cache/bench/server');
  const installed = join(root, 'node_modules/adcp-codegen');
  const own = loadConfig(repoRoot);
  await ensureCache(own);
  rmSync(root, { recursive: true, force: true });

  const files = {
    'package.json': JSON.stringify({ private: true, type: 'module' }),
    [configFile]: JSON.stringify({ schemas: own.schemas, tools: tools.split(/\s+/) }),
    'handlers/get-products.ts': handler,
    'src/ours.ts': main,
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  cpSync(join(import.meta.dirname, 'subjects'), join(root, 'src'), { recursive: true });
  for (const path of ['package.json', 'dist']) {
    cpSync(join(repoRoot, path), join(installed, path), { recursive: true });
  }

  await generate(loadConfig(root), {});
  const outdir = join(root, 'dist');
  await build({
    entryPoints: ['ours', 'official', 'bare', 'probe'].map((name) => join(root, `src/${name}.ts`)),
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    // Keeps this repository's path mappings, which lead to source, out of the build.
    tsconfigRaw: {},
    outdir,
  });
  return outdir;
}
