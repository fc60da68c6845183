// Checks that `tools/list` is small, usable and never too tight: `npm run conformance:advertised -- [CORPUS]`.
import { join } from 'node:path';
import { loadModel } from '../../generator/load/index.js';
import { repoRoot, sdkTree } from '../peers.js';
import { corpusTree, loadRelease, readCorpus } from '../validators/samples.js';
import type { Verdict } from './mcp/judge.js';
import { judgeFrameworks } from './advertised/frameworks.js';
import { judgeRequests } from './advertised/requests.js';
import { withScaffold } from './advertised/scaffold.js';
import { judgeList, listOfTree } from './advertised/sizes.js';
import { judgeListed, judgeLooseness } from './advertised/looseness.js';

function report({ title, failure }: Verdict): void {
  console.log(failure ? `FAIL ${title}\n${failure}` : `ok   ${title}`);
  if (failure) process.exitCode = 1;
}

const newest = sdkTree('3.2.0-beta.5');
const scaffoldLimits = { bytes: 150_000, inputTokens: 18_000 };
const releases = {
  '3.0': loadRelease('3.0'),
  '3.1': loadRelease('3.1'),
  '3.2': loadRelease('3.2.0-beta.5'),
};
const least = 0.95;
// 3.2 ties the root's fields together, which a list can only put in words. These are the floors
// for a writer that does not read them.
const leastUnread: Record<string, number> = {
  create_media_buy: 0.15,
  update_media_buy: 0.75,
  sync_creatives: 0.45,
  sync_accounts: least,
};
const scaffolds = [
  { release: '3.1', tree: join(repoRoot, 'schemas/cache'), flags: [] },
  { release: '3.2', tree: newest, flags: ['--schemas', newest] },
];
for (const { release, tree, flags } of scaffolds) {
  const subject = `The scaffold on ${release}`;
  await withScaffold(flags, async (scaffold) => {
    const { tools } = await scaffold.client.listTools();
    report(judgeList(subject, tools, scaffoldLimits));
    for await (const each of judgeFrameworks(subject, scaffold, tools.length)) report(each);
    for (const [served, { model, samples }] of Object.entries(releases)) {
      if (served <= release) report(judgeListed(`${subject}, to ${served}`, tools, model, samples));
    }
    const { model } = loadModel(tree);
    for (const tool of tools.filter(({ name }) => name in leastUnread)) {
      const unread = release === '3.1' ? least : leastUnread[tool.name]!;
      report(judgeRequests(subject, tool, model, { count: 200, least, leastUnread: unread }));
    }
  });
}
report(
  judgeList('All of 3.2', await listOfTree(newest), { bytes: 1_000_000, inputTokens: Infinity }),
);

const [corpus] = process.argv.slice(2);
if (corpus !== undefined) {
  const { model } = loadModel(corpusTree(corpus));
  report(judgeLooseness('The corpus', model, readCorpus(corpus)));
}
const { model, samples } = releases['3.2'];
report(judgeLooseness("3.2's samples", model, samples));
