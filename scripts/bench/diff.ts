// Times `diff` against a cold `generate` of AdCP 3.1, both through the built CLI.
import { sdkTree } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { builtCli, inRounds, printTable, timeNode } from './timing.js';

const run = (...args: string[]) => timeNode([builtCli, ...args], tempFolder());
const diff = (before: string, after: string) => () => run('diff', sdkTree(before), sdkTree(after));

const results = inRounds(5, {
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
