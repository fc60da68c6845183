// Usage: tsx scripts/conformance/kits.ts [--later TREE] [--full [SPECIALISM...]]
// Tries the working signals agent, and follows the guide for an agent that starts from stubs. With
// --full, each specialism is also scaffolded alone: a working one passes all its storyboards on 3.1
// and 3.2, and any other compiles with each of its stubs implemented in turn.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { spec } from '../../generated/spec.js';
import { kebabCase } from '../../generator/model/names.js';
import { kitOf } from '../../generator/scaffold/plan.js';
import { sdkTree } from '../peers.js';
import { blocksOf } from './blocks.js';
import { check, reportChecks } from './check.js';
import { activateThroughCrashes } from './kits/crashes.js';
import {
  codegen,
  compile,
  comply,
  freshProject,
  implementEachStub,
  ownCode,
  totalWithoutLeniencies,
} from './kits/project.js';
import { run } from './scaffold/shell.js';

const { values, positionals } = parseArgs({
  options: { later: { type: 'string' }, full: { type: 'boolean' } },
  allowPositionals: true,
});
const maxOwnLines = 200;
const releases = ['3.1', '3.2'] as const;
type Release = (typeof releases)[number];
const leastSignals = 62;
const leastCreative = { '3.1': 22, '3.2': 17 };
const leastAlone: Record<string, Record<Release, number>> = {
  'governance-aware-seller': { '3.1': 341, '3.2': 455 },
  'sales-proposal-mode': { '3.1': 371, '3.2': 485 },
  'signal-marketplace': { '3.1': 60, '3.2': 63 },
  'signal-owned': { '3.1': 53, '3.2': 56 },
};
const quickly = ['--without', 'webhook_emission'];

async function signalsAgent(): Promise<void> {
  const project = await freshProject('signal-marketplace,signal-owned');
  const before = ownCode(project);
  const lines = before.join('').split('\n').length - 1;
  await check(`a signals agent owns ${lines} lines, and passes its own tests`, async () => {
    assert.ok(lines <= maxOwnLines);
    await run(project, 'node --import tsx tests/run.ts');
  });
  await check('it passes the storyboards', () => comply(project, leastSignals, ...quickly));
  await check('each activation ends as the official buyer was told, through crashes', () =>
    activateThroughCrashes(project, values.full ? 60 : 6),
  );
  const later = values.later ? resolve(values.later) : sdkTree('3.2.0-beta.5');
  await check('it moves to a later release with no edit', async () => {
    await codegen(project, 'sync', '--from', later);
    await codegen(project, 'generate');
    await compile(project);
    await run(project, 'node --import tsx tests/run.ts');
    assert.ok(before.every((text) => ownCode(project).includes(text)));
  });
}

async function creativeGuide(release: Release): Promise<void> {
  const blocks = blocksOf('creative-agent.md');
  const specialism = /--specialism (\S+)/.exec(blocks[0]!.code)![1]!;
  const project = await freshProject(specialism, ...initFlags(release));
  // Where the guide has a file twice, the second is for 3.2.
  const written = release === '3.2' ? blocks.toReversed() : blocks;
  const stubs = readFileSync(join(project, 'TODO.md'), 'utf8').match(/handlers\/[\w-]+\.ts/g)!;
  for (const path of ['src/banners.ts', ...stubs]) {
    const block = written.find(({ file }) => file === path);
    writeFileSync(join(project, path), block?.code ?? assert.fail(`The guide lacks ${path}.`));
  }
  await compile(project);
  const [, args = ''] = /^npm run comply -- (.+)/m.exec(blocks.at(-1)!.code) ?? [];
  await comply(project, leastCreative[release], ...args.split(' '));
}

async function working(id: string, release: Release): Promise<void> {
  const flags = initFlags(release);
  const [unedited, strict] = [await freshProject(id, ...flags), await freshProject(id, ...flags)];
  await compile(unedited);
  const [, total] = await Promise.all([
    comply(unedited, leastAlone[id]?.[release] ?? 1),
    totalWithoutLeniencies(strict),
  ]);
  console.log(`     On ${release} without leniencies: ${total}`);
}

async function stubbed(id: string, release: Release): Promise<void> {
  const project = await freshProject(id, ...initFlags(release));
  await compile(project);
  console.log(`     ${await implementEachStub(project)} stubs`);
}

function initFlags(release: Release): string[] {
  return release === '3.2' ? ['--schemas', sdkTree('3.2.0-beta.5')] : [];
}

if (positionals.length === 0)
  await Promise.all([signalsAgent(), check('docs/creative-agent.md', () => creativeGuide('3.1'))]);
const ids = positionals.length > 0 ? positionals : Object.keys(spec.specialisms).map(kebabCase);
for (const id of values.full ? ids : []) {
  const on = (release: Release) =>
    check(`${id} on ${release}`, () => (kitOf(id) ? working : stubbed)(id, release));
  // A storyboard run mostly waits for webhooks.
  if (kitOf(id)) await Promise.all(releases.map(on));
  else for (const release of releases) await on(release);
  if (id === 'creative-template')
    await check('docs/creative-agent.md on 3.2', () => creativeGuide('3.2'));
}
reportChecks();
