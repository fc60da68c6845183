// An installed seller's client bundles for a browser, is small, and buys from a page in Chromium.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { build } from 'esbuild';
import { tempFolder } from '../scratch.js';
import { check, reportChecks } from './check.js';
import { confiningFlags } from './chromium.js';
import { withServer } from './scaffold/shell.js';
import { scaffoldSeller } from './seller/project.js';

const maxClientBytes = 700_000;
const token = 'k'.repeat(40);
const project = await scaffoldSeller();

async function bundle(contents: string): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: project, loader: 'ts' },
    bundle: true,
    minify: true,
    platform: 'browser',
    format: 'esm',
    write: false,
  });
  return outputFiles[0]!.text;
}

const buyer = (url: string) => `
  import { exact } from 'adcp-codegen/runtime';
  import { createClient } from './generated/client.js';

  async function buy(protocol) {
    const client = createClient({ url: '${url}'.replace('mcp', protocol), token: async () => '${token}' });
    const { products } = await client.getProducts({ buying_mode: 'wholesale' });
    const { product_id, pricing_options } = products.find((it) => it.delivery_type === 'non_guaranteed');
    const brand = exact({ domain: 'brand.example' });
    return client.createMediaBuy({
      account: { brand, operator: 'agency.example' },
      brand,
      start_time: 'asap',
      end_time: new Date(Date.now() + 864e6).toISOString(),
      packages: [{ product_id, pricing_option_id: pricing_options[0].pricing_option_id, budget: 5000 }],
    });
  }
  const outcome = await Promise.all([buy('mcp'), buy('a2a')]).catch(String);
  await fetch('/', { method: 'POST', body: JSON.stringify(outcome) });`;

function openInChromium(url: string) {
  const flags = [
    '--headless',
    ...confiningFlags,
    `--user-data-dir=${tempFolder()}`,
    // Headless, it would quit once the page has loaded.
    '--remote-debugging-pipe',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  const stdio = ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] as const;
  return spawn(process.env['CHROMIUM'] ?? 'chromium', [...flags, url], { stdio: [...stdio] });
}

await check(`the client is at most ${maxClientBytes / 1000} kB minified`, async () => {
  const code = await bundle("export * from './generated/client.js';");
  console.log(`     ${Math.round(Buffer.byteLength(code) / 1000)} kB`);
  assert.ok(Buffer.byteLength(code) <= maxClientBytes);
  assert.doesNotMatch(code, /pino|json-schema\.org\/draft/);
});

await check('a page on another origin buys over MCP and A2A', async () => {
  let script = '';
  const site = createServer((request, response) => {
    if (request.method === 'POST') void text(request).then((body) => site.emit('outcome', body));
    const isScript = request.url === '/buyer.js';
    response.setHeader('content-type', isScript ? 'text/javascript' : 'text/html');
    response.end(isScript ? script : '<script type="module" src="/buyer.js"></script>');
  });
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
  const settings = {
    ADCP_API_KEYS: `buyer:${token}`,
    ADCP_ALLOWED_ORIGINS: origin,
    ADCP_WEBHOOKS: 'loopback',
  };
  const visit = async (url: string) => {
    script = await bundle(buyer(url));
    const chromium = openInChromium(origin);
    try {
      const [body] = await once(site, 'outcome', { signal: AbortSignal.timeout(90_000) });
      return body as string;
    } finally {
      chromium.kill();
      await once(chromium, 'close');
    }
  };
  const outcome = await withServer(
    project,
    'node --import tsx src/main.ts',
    visit,
    settings,
  ).finally(() => site.close());
  assert.equal(new Set(outcome.match(/"media_buy_id":"\w+"/g)).size, 2, outcome);
});
reportChecks();
