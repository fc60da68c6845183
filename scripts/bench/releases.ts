// A cold `generate` of AdCP 3.2 with its bridges to 3.1 and 3.0, against the peer on 3.2 alone.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { sdkTree } from '../peers.js';
import { releasesProject, sdkReleases } from '../releases-project.js';
import { peerPipeline } from './generate/peer.js';
import { builtCli, inRounds, printTable, timeNode } from './timing.js';

const [one, three] = [releasesProject(sdkReleases.slice(0, 1)), releasesProject(sdkReleases)];
const generate = (project: string) => timeNode([builtCli, 'generate'], project);
const cold = (project: string) => () => {
  for (const made of ['generated', 'handlers', '.adcp-codegen']) {
    rmSync(join(project, made), { recursive: true, force: true });
  }
  return generate(project);
};

const results = inRounds(Number(process.env['BENCH_ROUNDS'] ?? 3), {
  'peer pipeline, 3.2': peerPipeline(sdkTree('3.2.0-beta.5')),
  'cold, 3.2': cold(one),
  'cold, 3.2 with 3.1 and 3.0': cold(three),
  'the same, nothing changed': () => generate(three),
});
const peer = results['peer pipeline, 3.2'];
printTable(
  ['Run', 'Seconds', 'CPU seconds', 'Peak MB', 'Times as fast as the peer'],
  Object.entries(results).map(([name, { seconds, cpuSeconds = NaN, megabytes }]) => [
    name,
    seconds.toFixed(2),
    cpuSeconds.toFixed(2),
    megabytes.toFixed(0),
    (peer.seconds / seconds).toFixed(1),
  ]),
);
