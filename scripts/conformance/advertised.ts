// Checks that `tools/list` is small and never too tight: `npm run conformance:advertised -- [CORPUS]`.
import { join } from 'node:path';
import { loadModel } from '../../generator/load/index.js';
import { repoRoot, sdkTree } from '../peers.js';
import { corpusTree, loadRelease, readCorpus } from '../validators/samples.js';
import type { Verdict } from './mcp/judge.js';
import { judgeList, listOfScaffold, listOfTree } from './advertised/sizes.js';
import { judgeLooseness } from './advertised/looseness.js';

function report({ title, failure }: Verdict): void {
  console.log(failure ? `FAIL ${title}\n${failure}` : `ok   ${title}`);
  if (failure) process.exitCode = 1;
}

const newest = sdkTree('3.2.0-beta.5');
const scaffoldLimits = { bytes: 150_000, inputTokens: 25_000 };
const trees = { '3.1': join(repoRoot, 'schemas/cache'), '3.2': newest };
for (const [release, tree] of Object.entries(trees)) {
  report(judgeList(`The scaffold on ${release}`, await listOfScaffold(tree), scaffoldLimits));
}
report(
  judgeList('All of 3.2', await listOfTree(newest), { bytes: 1_000_000, inputTokens: Infinity }),
);

const [corpus] = process.argv.slice(2);
if (corpus !== undefined) {
  const { model } = loadModel(corpusTree(corpus));
  report(judgeLooseness('The corpus', model, readCorpus(corpus)));
}
const { model, samples } = loadRelease('3.2.0-beta.5');
report(judgeLooseness("3.2's samples", model, samples));
