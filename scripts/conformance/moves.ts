// An unedited seller on AdCP 3.1 moves to each of these trees by `sync` and `codegen` alone. It must
// build, pass its tests, start, and sell to a buyer on each release that it then serves.
// Usage: tsx scripts/conformance/moves.ts TREE...
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pinsOf, readLock } from '../../generator/sync/lock.js';
import { releaseName } from '../../generator/sync/releases.js';
import { repoRoot } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { check, reportChecks } from './check.js';
import { runCampaign } from './mutants/campaign.js';
import { mcpClient, run, withServer } from './scaffold/shell.js';
import { salesSpecialisms, scaffoldLinked } from './seller/linked.js';

const cli = 'node node_modules/adcp-codegen/dist/generator/cli/main.js';

/** Requests are open from 3.2 on, so only the reply can tell a buyer that a field did nothing. */
async function slipIsNamed(project: string): Promise<void> {
  const key = randomUUID();
  const tools = existsSync(join(project, 'handlers/buy-products.ts')) ? ['buy_products'] : [];
  const serve = async (url: string) => {
    const client = await mcpClient(url, key);
    await runCampaign(async (name, request) => {
      const isOrder = name === 'buy_products' || name === 'create_media_buy';
      const sent = isOrder ? { ...request, pausd: true, daily_budget_capp: 5 } : request;
      const result = await client.callTool({ name, arguments: sent });
      // A closed request refuses the slip, which tells the buyer too.
      const { structuredContent } =
        result.isError && isOrder ? await client.callTool({ name, arguments: request }) : result;
      const slips = tools.length > 0 ? /daily_budget_capp/ : /pausd/;
      if (isOrder) assert.match(JSON.stringify(result.structuredContent), slips);
      return structuredContent as Record<string, unknown>;
    }, tools).finally(() => client.close());
  };
  const env = { ADCP_API_KEYS: `buyer:${key}`, ADCP_WEBHOOKS: 'loopback' };
  await withServer(project, 'node dist/src/main.js', serve, env);
}

for (const tree of process.argv.slice(2)) {
  const project = await scaffoldLinked(join(tempFolder(), 'seller'), ...salesSpecialisms);
  const moved = await check(`${tree}: it moves with no decision, and builds`, async () => {
    await run(project, `${cli} sync --from`, resolve(tree));
    assert.doesNotMatch(await run(project, `${cli} generate`), /needs a decision/);
    await run(project, 'node node_modules/typescript/bin/tsc');
    await run(project, `${cli} build src/main.ts src/operator.ts`);
  });
  if (!moved) continue;
  const pins = pinsOf(readLock(join(project, 'schemas/lock.json'))!);
  const buyers = pins.map(({ version }) => `pinned-${releaseName(version)}`);
  await Promise.all([
    check('it passes its tests', () => run(project, 'npx tsx tests/run.ts')),
    check('it starts, and tells a buyer of a misspelt field', () => slipIsNamed(project)),
    check(`${buyers.join(', ')} finish the campaign`, () =>
      run(repoRoot, 'npx tsx scripts/conformance/campaign.ts --project', project, ...buyers),
    ),
  ]);
}
reportChecks();
