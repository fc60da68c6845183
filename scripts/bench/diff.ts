// Times `diff` against a cold `generate` of AdCP 3.1, both through the built CLI.
import { join } from 'node:path';
import { releasedSeller } from '../conformance/upgrade/release.js';
import { sdkTree } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { builtCli, inRounds, printTable, timeNode } from './timing.js';

const run = (...args: string[]) => timeNode([builtCli, ...args], tempFolder());
const diff = (before: string, after: string) => () => run('diff', sdkTree(before), sdkTree(after));

const results = inRounds(3, {
  'cold generate, 3.1': () => run('generate', '--schemas', sdkTree('3.1')),
  'diff 3.1 3.2': diff('3.1', '3.2.0-beta.5'),
  'diff 3.0 3.1': diff('3.0', '3.1'),
  'diff 2.5 3.0': diff('v2.5', '3.0'),
  'diff 3.1 3.1': diff('3.1', '3.1'),
});

printTable(
  ['Command', 'Seconds', 'Peak MB', 'Times as fast as generate'],
  Object.entries(results).map(([name, { seconds, megabytes }]) => [
    name,
    seconds.toFixed(2),
    megabytes.toFixed(0),
    (results['cold generate, 3.1'].seconds / seconds).toFixed(2),
  ]),
);

// The seller that 0.1.0 scaffolded has some 4,700 lines of its own to search, and 0.1.0 installed.
const project = await releasedSeller('0.1.0');
const inProject = (cli: string) => () =>
  timeNode([cli, 'diff', 'schemas/cache', sdkTree('3.2.0-beta.5')], project);
const { now, before } = inRounds(3, {
  now: inProject(builtCli),
  before: inProject(join(project, 'node_modules/adcp-codegen/dist/generator/cli/main.js')),
});
const [ours = NaN, theirs = NaN] = [now.cpuSeconds, before.cpuSeconds];
printTable(
  ['Command', 'CPU seconds', 'With 0.1.0', 'Ratio'],
  [
    [
      'diff 3.1 3.2 inside a project',
      ours.toFixed(2),
      theirs.toFixed(2),
      `${(theirs / ours).toFixed(1)}x`,
    ],
  ],
);
