// Projects and their data from each release survive the upgrade. 0.1.0's data opens in a new one too.
import assert from 'node:assert/strict';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { repoRoot } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { check, reportChecks } from './check.js';
import { crawlConsole } from './console/crawl.js';
import { startPostgres } from './postgres.js';
import { commitAll } from './scaffold/install.js';
import { run } from './scaffold/shell.js';
import { withSeller } from './upgrade/buyer.js';
import { assertEditsWork, editProject, importPlumbingFromInternal } from './upgrade/edits.js';
import { assertHistoryKept, type History, makeHistory, settingsOf } from './upgrade/history.js';
import { assertLedgerFilled } from './upgrade/ledger.js';
import { bothSales, type Release, releasedSeller } from './upgrade/release.js';

const fresh = join(tempFolder(), 'seller');
const [cluster] = await Promise.all([
  startPostgres(),
  run(repoRoot, 'npx tsx generator/cli/main.ts init', fresh, ...bothSales),
]);

/** Fills both databases through the released seller, and makes a copy of each. */
async function fillDatabases(old: string, release: Release) {
  const [folder, copy] = [tempFolder(), tempFolder()];
  const sqlite = await makeHistory(old, `file:${folder}/adcp.db`, release);
  cpSync(folder, copy, { recursive: true });

  const [kept, copied] = ['kept', 'copied'].map((name) => name + release.replaceAll('.', ''));
  const named = (name = '') => new URL(name, cluster.url).href;
  const admin = new pg.Client(cluster.url);
  await admin.connect();
  await admin.query(`create database ${kept}`);
  const postgres = await makeHistory(old, named(kept), release);
  await admin.query(`create database ${copied} template ${kept}`);
  await admin.end();
  return [
    {
      name: 'SQLite',
      history: sqlite,
      kept: `file:${folder}/adcp.db`,
      copied: `file:${copy}/adcp.db`,
    },
    { name: 'PostgreSQL', history: postgres, kept: named(kept), copied: named(copied) },
  ];
}

/** The steps of the manual. `own` are the files that must not change. */
async function upgrade(old: string, release: Release, own: string): Promise<void> {
  if (release === '0.1.0') importPlumbingFromInternal(old);
  await commitAll(old);
  const [tarball = ''] = readdirSync(join(fresh, 'vendor'));
  cpSync(join(fresh, 'vendor', tarball), join(old, 'vendor/next.tgz'));
  await run(old, 'npm install ./vendor/next.tgz');
  await run(old, 'npm run codegen');
  assert.equal(await run(old, `git status --porcelain src tests catalogue.json ${own}`), '');
  await run(old, 'npm run build');
}

async function checkRelease(release: Release): Promise<void> {
  const old = await releasedSeller(release);
  const isEdited = release === '0.2.0';
  if (isEdited) editProject(old);
  await run(old, 'npm run build');
  const databases = await fillDatabases(old, release);
  const own = isEdited ? 'handlers/create-media-buy.ts handlers/bridges/3.0.ts' : 'handlers';
  const title = `a ${release} seller upgrades and builds by the changelog's steps`;
  if (!(await check(title, () => upgrade(old, release, own)))) return;
  await check(`${release}: it passes its tests`, () => run(old, 'npm test'));
  for (const { name, history, kept } of databases) {
    await check(`${release}, ${name}: it gives everything back`, () =>
      assertHistoryKept(old, kept, history),
    );
  }
  const checkLedger = async (project: string, url: string, history: History, name: string) => {
    const settings = settingsOf(url, history.adServer);
    await check(`${release}, ${name}: its buys are in the ledger`, () =>
      assertLedgerFilled(project, settings, history.activeBuyId),
    );
  };
  if (isEdited) {
    const settings = { DATABASE_URL: databases[0]!.kept, STRICT: '1' };
    await check(`${release}: each edit still acts`, () =>
      withSeller(old, settings, assertEditsWork),
    );
    for (const { name, history, kept } of databases) {
      await check(`${release}, ${name}: its console shows its buys`, async () => {
        const pages = await crawlConsole(old, settingsOf(kept, history.adServer));
        assert.match(pages.get(`/buys/${history.activeBuyId}`) ?? '', /Germany, France/);
      });
      await checkLedger(old, kept, history, name);
    }
    return;
  }
  cpSync(join(old, 'catalogue.json'), join(fresh, 'catalogue.json'));
  await run(fresh, 'npm install');
  await run(fresh, 'npm run build');
  for (const { name, history, copied } of databases) {
    await check(`${release}, ${name}: so does a new seller`, () =>
      assertHistoryKept(fresh, copied, history),
    );
    await checkLedger(fresh, copied, history, name);
  }
}

try {
  await Promise.all([checkRelease('0.1.0'), checkRelease('0.2.0')]);
} finally {
  await cluster.remove();
}
reportChecks();
