// A project and its data from 0.1.0 survive the upgrade, and the data opens in a new scaffold.
import assert from 'node:assert/strict';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { repoRoot } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { check, reportChecks } from './check.js';
import { startPostgres } from './postgres.js';
import { commitAll } from './scaffold/install.js';
import { run } from './scaffold/shell.js';
import { assertHistoryKept, makeHistory } from './upgrade/history.js';
import { bothSales, releasedSeller } from './upgrade/release.js';

const fresh = join(tempFolder(), 'seller');
const [old, cluster] = await Promise.all([
  releasedSeller(),
  startPostgres(),
  run(repoRoot, 'npx tsx generator/cli/main.ts init', fresh, ...bothSales),
]);

/** Fills both databases through the released seller, and makes a copy of each. */
async function fillDatabases() {
  const [folder, copy] = [tempFolder(), tempFolder()];
  const sqlite = await makeHistory(old, `file:${folder}/adcp.db`);
  cpSync(folder, copy, { recursive: true });

  const named = (name: string) => new URL(name, cluster.url).href;
  const admin = new pg.Client(cluster.url);
  await admin.connect();
  await admin.query('create database kept');
  const postgres = await makeHistory(old, named('kept'));
  await admin.query('create database copied template kept');
  await admin.end();
  return [
    {
      name: 'SQLite',
      history: sqlite,
      kept: `file:${folder}/adcp.db`,
      copied: `file:${copy}/adcp.db`,
    },
    { name: 'PostgreSQL', history: postgres, kept: named('kept'), copied: named('copied') },
  ];
}

/** The steps of docs/init.md. */
async function upgrade(): Promise<void> {
  await commitAll(old);
  const [tarball = ''] = readdirSync(join(fresh, 'vendor'));
  cpSync(join(fresh, 'vendor', tarball), join(old, 'vendor/next.tgz'));
  await run(old, 'npm install ./vendor/next.tgz');
  await run(old, 'npm run codegen');
  assert.equal(await run(old, 'git status --porcelain src handlers tests catalogue.json'), '');
  await run(old, 'npm run build');
}

try {
  const databases = await fillDatabases();
  const [isUpgraded, isBuilt] = await Promise.all([
    check('a 0.1.0 seller upgrades and builds, with its own files unchanged', upgrade),
    check('a new seller builds, to serve the old catalogue', async () => {
      cpSync(join(old, 'catalogue.json'), join(fresh, 'catalogue.json'));
      await run(fresh, 'npm install');
      await run(fresh, 'npm run build');
    }),
  ]);
  await Promise.all([
    isUpgraded && check('the upgraded seller passes its tests', () => run(old, 'npm test')),
    ...databases.map(async ({ name, history, kept, copied }) => {
      if (isUpgraded) {
        await check(`${name}: it gives everything back`, () =>
          assertHistoryKept(old, kept, history),
        );
      }
      if (isBuilt) {
        await check(`${name}: so does a new seller`, () =>
          assertHistoryKept(fresh, copied, history),
        );
      }
    }),
  ]);
} finally {
  await cluster.remove();
}
reportChecks();
