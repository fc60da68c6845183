// `generate` on GitHub's API, against openapi-typescript, which makes only types.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { configFile } from '../../generator/config.js';
import { githubDocument } from '../conformance/openapi/github.js';
import { installPeers } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { builtCli, inRounds, printTable, timeNode } from './timing.js';

const schemas = githubDocument(24);
const peers = installPeers('openapi-typescript@7.13.0', 'typescript@5.9.3');
const peerCli = join(peers, 'node_modules/openapi-typescript/bin/cli.js');

function cold(emit: string) {
  const project = tempFolder();
  writeFileSync(join(project, configFile), JSON.stringify({ schemas, emit }));
  return timeNode([builtCli, 'generate'], project);
}

const results = inRounds(3, {
  'openapi-typescript': () => timeNode([peerCli, schemas, '-o', 'api.ts'], tempFolder()),
  'types alone': () => cold('types'),
  'with validators and the client': () => cold('all'),
});
printTable(
  ["GitHub's API", 'Seconds', 'CPU seconds', 'Peak MB', 'Times as fast as the peer'],
  Object.entries(results).map(([name, { seconds, cpuSeconds = NaN, megabytes }]) => {
    const ratio = results['openapi-typescript'].seconds / seconds;
    return [
      name,
      seconds.toFixed(2),
      cpuSeconds.toFixed(2),
      megabytes.toFixed(0),
      ratio.toFixed(1),
    ];
  }),
);
