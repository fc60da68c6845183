// The generated client runs a campaign against three sellers, through a proxy that loses replies.
import { join } from 'node:path';
import { installPeers, officialSdkFolder, repoRoot } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { check, reportChecks } from './check.js';
import { runCampaign, type Seller } from './client/campaign.js';
import { run, withServer } from './scaffold/shell.js';
import { salesSpecialisms, scaffoldLinked } from './seller/linked.js';

const token = 'k'.repeat(40);
const settings = { ADCP_API_KEYS: `buyer:${token}`, NODE_ENV: 'test' };

/** With no version, the client finds the newest by itself. */
type Route = [title: string, path: string, version?: string];
const routes: Route[] = [
  ['MCP', '/mcp'],
  ['MCP 2025-11-25', '/mcp', '2025-11-25'],
  ['A2A', '/a2a'],
];

async function campaigns(name: string, seller: Seller, more: Route[] = []): Promise<void> {
  for (const [title, path, version] of [...routes, ...more]) {
    await check(`${name}, over ${title}`, async () => {
      console.log(`     ${await runCampaign(seller, path, version)}`);
    });
  }
}

async function againstOurs(): Promise<void> {
  const project = await scaffoldLinked(join(tempFolder(), 'seller'), ...salesSpecialisms);
  const approve = (taskId: string) =>
    run(project, 'node --import tsx src/operator.ts approve', taskId);
  const use = (url: string) =>
    campaigns('our seller', { url, token, approve }, [['A2A 0.3', '/a2a', '0.3']]);
  await withServer(project, 'node --import tsx src/main.ts', use, settings);
}

async function againstOfficial(release: string): Promise<void> {
  const use = (url: string) =>
    campaigns(`an AdCP ${release} seller on the official SDK`, { url, token });
  await withServer(
    repoRoot,
    `node --import tsx scripts/conformance/client/official-seller.ts ${release}`,
    use,
    settings,
  );
}

officialSdkFolder();
installPeers('@adcp/sdk@6.11.0');
await Promise.all([againstOurs(), againstOfficial('3.1').then(() => againstOfficial('3.0'))]);
reportChecks();
