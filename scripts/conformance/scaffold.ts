// Installs the package as users do, and tries the projects that `init` writes.
import assert from 'node:assert/strict';
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadConfig } from '../../generator/config.js';
import { loadModel } from '../../generator/load/index.js';
import { ensureCache } from '../../generator/sync/index.js';
import { repoRoot } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { check, reportChecks } from './check.js';
import { commitAll, installInto, pack, snapshot } from './scaffold/install.js';
import { assertNoGenerator, assertReadsSavedEnv } from './scaffold/production.js';
import { listedTools, run } from './scaffold/shell.js';

const maxOwnLines = 900;
const scratch = tempFolder();
const at = (name: string) => join(scratch, name);
const bothSales = ['--specialism', 'sales-guaranteed', '--specialism', 'sales_non_guaranteed'];

function keyOf(project: string): string | undefined {
  return /buyer:(\w+)/.exec(readFileSync(join(project, '.env'), 'utf8'))?.[1];
}

async function assertServes(project: string, command: string, key?: string): Promise<string[]> {
  const listed = await listedTools(project, command, key);
  const wanted = [...(loadConfig(project).tools ?? []), 'get_adcp_capabilities'];
  assert.deepEqual(
    wanted.filter((name) => !listed.includes(name)),
    [],
  );
  return listed;
}

async function assertClean(project: string): Promise<void> {
  assert.equal(await run(project, 'git status --porcelain'), '');
}

async function generatesAndServes(project: string): Promise<void> {
  await run(project, 'npx adcp-codegen generate');
  await run(project, 'npx adcp-codegen generate --check');
  const main =
    "import { createServer } from './generated/server.js';\nawait createServer().run();\n";
  writeFileSync(join(project, 'main.ts'), main);
  const types = ['--types', 'node', '--typeRoots', join(repoRoot, 'node_modules/@types')];
  const tsc = join(repoRoot, 'node_modules/typescript/bin/tsc');
  const strict = '--strict --skipLibCheck --module nodenext --outDir dist main.ts'.split(' ');
  await run(project, 'node', tsc, ...strict, ...types);
  const listed = await listedTools(project, 'node dist/main.js --dev');
  assert.deepEqual(
    model.tools.map(({ name }) => name).filter((name) => !listed.includes(name)),
    [],
  );
}

async function scriptsWork(project: string, scripts: string[], install = 'install'): Promise<void> {
  await run(project, 'npm', install);
  for (const script of scripts) await run(project, 'npm run', script);
}

function assertOwnsLittle(project: string): void {
  const lines = ['src', 'handlers']
    .flatMap((folder) =>
      readdirSync(join(project, folder), { recursive: true, withFileTypes: true }),
    )
    .filter((entry) => entry.isFile())
    .flatMap(
      (entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8').match(/\n/g) ?? [],
    );
  console.log(`     the seller's own code: ${lines.length} lines`);
  assert.ok(lines.length <= maxOwnLines, `A new seller owns more than ${maxOwnLines} lines.`);
}

async function sellerWorks(project: string): Promise<void> {
  assertOwnsLittle(project);
  await scriptsWork(project, ['check', 'build']);
  await assertServes(project, 'npm start', keyOf(project));
  await assertServes(project, 'npm run dev', keyOf(project));
  await assertReadsSavedEnv(project, 'npm run dev');
  await assertReadsSavedEnv(project, 'npm run operator -- list');
  await commitAll(project);
  await run(project, 'npm run hooks');
  writeFileSync(join(project, 'src/note.ts'), 'export const note="formatted"');
  await commitAll(project);
  assert.equal(
    await run(project, 'git show HEAD:src/note.ts'),
    "export const note = 'formatted';\n",
  );
  assert.doesNotMatch(await run(project, 'git ls-files'), /^(\.env$|data\/|schemas\/cache\/)/m);
  await assertClean(project);
}

async function worksAfterCloning(origin: string, clone: string): Promise<void> {
  await run(scratch, 'git clone', origin, clone);
  rmSync(origin, { recursive: true });
  await scriptsWork(clone, ['codegen', 'test', 'build'], 'ci');
  await assertClean(clone);

  // What the Dockerfile's last stage holds, and the config, which only this check reads.
  await run(clone, 'npm prune --omit=dev');
  assertNoGenerator(clone);
  mkdirSync(at('image'));
  for (const name of ['dist', 'package.json', 'catalogue.json', 'adcp-codegen.config.json']) {
    cpSync(join(clone, name), join(at('image'), name), { recursive: true });
  }
  symlinkSync(join(clone, 'node_modules'), at('image/node_modules'), 'junction');
  await assertServes(at('image'), 'node dist/src/main.js');
  await run(at('image'), 'node dist/src/operator.js list');
  await assertReadsSavedEnv(clone, 'npm start');
}

async function compilesAndBoots(id: string, required: string[]): Promise<void> {
  const project = at(id);
  await run(
    at('from-tarball'),
    'node_modules/.bin/adcp-codegen init',
    project,
    `--specialism=${id}`,
  );
  symlinkSync(at('stubs/node_modules'), join(project, 'node_modules'), 'junction');
  await run(project, 'node_modules/.bin/tsc');
  const listed = await assertServes(project, 'npm run dev', keyOf(project));
  assert.deepEqual(
    required.filter((name) => !listed.includes(name)),
    [],
  );
}

async function inParallel(jobs: (() => Promise<unknown>)[]): Promise<void> {
  const work = async () => {
    for (let job; (job = jobs.shift());) await job();
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}

const config = loadConfig(repoRoot);
await ensureCache(config);
const { model } = loadModel(config.schemas);
const clone = await snapshot(at('clone'));

await inParallel([
  () =>
    check('generate, installed from npm pack', async () => {
      await generatesAndServes(
        await installInto(at('from-tarball'), await pack(clone, at('pack'))),
      );
    }),
  () =>
    check('generate, installed from a git URL', async () => {
      await generatesAndServes(
        await installInto(at('from-git'), `git+${pathToFileURL(clone).href}`),
      );
    }),
  () =>
    check('init from a clone with no dist: stubs, and their scripts', async () => {
      await run(clone, 'npx tsx generator/cli/main.ts init', at('stubs'), '--stubs', ...bothSales);
      await scriptsWork(at('stubs'), ['check', 'test', 'build']);
      await assert.rejects(listedTools(at('stubs'), 'npm start'), /handlers\/get-products\.ts/);
    }),
]);
await check('both installs generate the same bytes', async () => {
  await run(scratch, 'git diff --no-index --quiet from-tarball/generated from-git/generated');
});
await inParallel([
  () =>
    check('init from a tarball: the seller, its scripts, and a clone of it', async () => {
      await run(at('from-tarball'), 'npx adcp-codegen init', at('my sellér'), ...bothSales);
      await sellerWorks(at('my sellér'));
      await worksAfterCloning(at('my sellér'), at('elsewhere'));
    }),
  () =>
    check('init from a git install: the seller beside stubs, and its scripts', async () => {
      const flags = ['--specialism=sales-guaranteed', '--specialism=audience-sync'];
      await run(at('from-git'), 'npx adcp-codegen init', at('mixed'), ...flags);
      await scriptsWork(at('mixed'), ['check', 'test']);
    }),
  ...[...(model.adcp?.specialisms ?? [])].map(
    ([id, { requiredTools }]) =>
      () =>
        check(`${id} compiles and boots under dev`, () => compilesAndBoots(id, requiredTools)),
  ),
]);

reportChecks();
