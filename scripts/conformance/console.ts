// Drives every page and action of the staff console in Chromium, on both databases.
// Usage: tsx scripts/conformance/console.ts [--only sqlite|postgres] [--screenshots FOLDER]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { tempFolder } from '../scratch.js';
import { check, reportChecks } from './check.js';
import { Browser } from './console/browser.js';
import { checkDoors, checkProvider } from './console/doors.js';
import { checkProcesses, checkSignalsAlone } from './console/processes.js';
import { seed } from './console/seed.js';
import { buildProject, Stage } from './console/stage.js';
import { tour } from './console/tour.js';
import { startPostgres } from './postgres.js';

const { only, screenshots } = parseArgs({
  options: { only: { type: 'string' }, screenshots: { type: 'string' } },
}).values;
const project = await buildProject();
const browser = await Browser.launch(screenshots);

async function runOn(database: string, url: string): Promise<void> {
  const named = (name: string, work: () => Promise<unknown>) => check(`${database}: ${name}`, work);
  const stage = await Stage.start(project, url);
  try {
    const tab = await browser.signedIn(await stage.linkFor('Ad ops'));
    await named('the pages of a new seller', async () => {
      for (const path of ['', 'buys', 'inventory', 'buyers', 'invoices', 'status', 'activity'])
        await tab.inspect(`empty-${path || 'waiting'}`, `${stage.url}/${path}`);
    });
    const seeded = await seed(stage);
    await checkDoors(named, stage, browser, seeded);
    const title = 'OpenID Connect lets in those on the list, to the page that they asked for';
    await named(title, () => checkProvider(stage, browser, seeded));
    await tour(named, stage, tab, seeded);
  } finally {
    await stage.stop();
  }
}

try {
  if (only !== 'postgres') await runOn('SQLite', `file:${join(tempFolder(), 'seller.db')}`);
  if (only !== 'sqlite') {
    const cluster = await startPostgres();
    await runOn('PostgreSQL', cluster.url).finally(() => cluster.remove());
  }
  await checkProcesses(project);
  await check('an agent that sells only signals has its pages', checkSignalsAlone);
} finally {
  await browser.close();
}
reportChecks();
