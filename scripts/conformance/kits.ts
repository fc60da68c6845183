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
const leastSteps = { signals: 62, creative: 22 };
const leastAlone: Record<string, Record<string, number>> = {
  'governance-aware-seller': { '3.1': 341, '3.2': 451 },
  'sales-proposal-mode': { '3.1': 371, '3.2': 481 },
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
  await check('it passes the storyboards', () => comply(project, leastSteps.signals, ...quickly));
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

async function creativeGuide(...flags: string[]): Promise<void> {
  const blocks = blocksOf('creative-agent.md');
  const project = await freshProject(/--specialism (\S+)/.exec(blocks[0]!.code)![1]!, ...flags);
  const todo = readFileSync(join(project, 'TODO.md'), 'utf8');
  const files = blocks.flatMap(({ file, code }) => (file ? { file, code } : []));
  assert.deepEqual(
    files
      .map(({ file }) => file)
      .filter((file) => file.startsWith('handlers/'))
      .sort(),
    todo.match(/handlers\/[\w-]+\.ts/g)?.sort(),
  );
  for (const { file, code } of files) writeFileSync(join(project, file), code);
  await compile(project);
  const [, args = ''] = /^npm run comply -- (.+)/m.exec(blocks.at(-1)!.code) ?? [];
  await comply(project, leastSteps.creative, ...args.split(' '));
}

/** Each run mostly waits for webhooks, so the two go side by side. */
async function working(id: string, release: string, flags: string[]): Promise<void> {
  const [unedited, strict] = [await freshProject(id, ...flags), await freshProject(id, ...flags)];
  await compile(unedited);
  const [, total] = await Promise.all([
    comply(unedited, leastAlone[id]![release]!),
    totalWithoutLeniencies(strict),
  ]);
  console.log(`     Without leniencies: ${total}`);
}

async function stubbed(id: string, _release: string, flags: string[]): Promise<void> {
  const project = await freshProject(id, ...flags);
  await compile(project);
  console.log(`     ${await implementEachStub(project)} stubs`);
}

async function eachAlone(ids: string[], tryOut: typeof working): Promise<void> {
  for (const id of ids) {
    for (const [release, flags] of Object.entries(initFlags()))
      await check(`${id} on ${release}`, () => tryOut(id, release, flags));
  }
}

function initFlags() {
  return { '3.1': [], '3.2': ['--schemas', sdkTree('3.2.0-beta.5')] };
}

if (positionals.length === 0)
  await Promise.all([signalsAgent(), check('docs/creative-agent.md', () => creativeGuide())]);
if (values.full) {
  const ids = positionals.length > 0 ? positionals : Object.keys(spec.specialisms).map(kebabCase);
  await Promise.all([
    eachAlone(ids.filter(kitOf), working),
    eachAlone(
      ids.filter((id) => !kitOf(id)),
      stubbed,
    ),
  ]);
  if (ids.includes('creative-template'))
    await check('docs/creative-agent.md on 3.2', () => creativeGuide(...initFlags()['3.2']));
}
reportChecks();
