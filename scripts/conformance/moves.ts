// An unedited seller on AdCP 3.1 moves to each of these trees by `sync` and `codegen` alone. It must
// build, pass its tests, start, and sell to a buyer on each release that it then serves.
// With --init, the seller is scaffolded on the tree instead.
// Usage: tsx scripts/conformance/moves.ts [--init] TREE...
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Fields } from '../../agents/spec/paths.js';
import { pinsOf, readLock } from '../../generator/sync/lock.js';
import { releaseName } from '../../generator/sync/releases.js';
import { repoRoot } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { check, reportChecks } from './check.js';
import { runCampaign } from './mutants/campaign.js';
import { generateIn } from './mutants/project.js';
import { mcpClient, run, withServer } from './scaffold/shell.js';
import { salesSpecialisms, scaffoldLinked } from './seller/linked.js';

const { values, positionals: trees } = parseArgs({
  options: { init: { type: 'boolean' } },
  allowPositionals: true,
});
const cli = 'node node_modules/adcp-codegen/dist/generator/cli/main.js';

/** Adds a creative that names no format, which some trees take and have no way to list. */
function withKindOnly(request: Fields): Fields {
  const [named] = request['creatives'] as Fields[];
  const { format_id: _named, ...rest } = named!;
  const byKind = { ...rest, creative_id: 'by_kind', format_kind: 'image' };
  return { ...request, creatives: [named, byKind] };
}

/** Requests are open from 3.2 on, so only the reply can tell a buyer that a field did nothing. */
async function slipIsNamed(project: string): Promise<void> {
  const key = randomUUID();
  const tools = existsSync(join(project, 'handlers/buy-products.ts')) ? ['buy_products'] : [];
  const serve = async (url: string) => {
    const client = await mcpClient(url, key);
    await runCampaign(async (name, request) => {
      const isOrder = name === 'buy_products' || name === 'create_media_buy';
      const slipped = isOrder ? { ...request, pausd: true, daily_budget_capp: 5 } : request;
      const sent = name === 'sync_creatives' ? withKindOnly(request) : slipped;
      const result = await client.callTool({ name, arguments: sent });
      // A closed request refuses the slip, which tells the buyer too.
      const { structuredContent } =
        result.isError && isOrder ? await client.callTool({ name, arguments: request }) : result;
      const slips = tools.length > 0 ? /daily_budget_capp/ : /pausd/;
      if (isOrder) assert.match(JSON.stringify(result.structuredContent), slips);
      if (name === 'list_creatives') assert.match(JSON.stringify(structuredContent), /"by_kind"/);
      return structuredContent as Record<string, unknown>;
    }, tools).finally(() => client.close());
  };
  const env = { ADCP_API_KEYS: `buyer:${key}`, ADCP_WEBHOOKS: 'loopback' };
  await withServer(project, 'node dist/src/main.js', serve, env);
}

for (const tree of trees) {
  const flags = [...salesSpecialisms, ...(values.init ? [`--schemas=${resolve(tree)}`] : [])];
  const project = await scaffoldLinked(join(tempFolder(), 'seller'), ...flags);
  const moved = await check(`${tree}: it needs no decision, and builds`, async () => {
    if (!values.init) await run(project, `${cli} sync --from`, resolve(tree));
    assert.doesNotMatch(await generateIn(project), /Write: /);
    await run(project, 'node node_modules/typescript/bin/tsc');
    await run(project, `${cli} build src/main.ts src/operator.ts`);
  });
  if (!moved) continue;
  const pins = pinsOf(readLock(join(project, 'schemas/lock.json'))!);
  const buyers = pins.map(({ version }) => `pinned-${releaseName(version)}`);
  await Promise.all([
    check('it passes its tests', () => run(project, 'npx tsx tests/run.ts')),
    check('it starts, lists a creative by kind, and names a misspelt field', () =>
      slipIsNamed(project),
    ),
    check(`${buyers.join(', ')} finish the campaign`, () =>
      run(repoRoot, 'npx tsx scripts/conformance/campaign.ts --project', project, ...buyers),
    ),
  ]);
}
reportChecks();
