import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { officialSdkFolder, repoRoot } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import { run } from '../scaffold/shell.js';
import { cli, scaffoldLinked } from './linked.js';

const leastSteps = 31;

/** Fills in a scaffold of stubs as its owner would, and holds it to the storyboards. */
export async function complyAsSignalsAgent(): Promise<string> {
  const project = await scaffoldLinked(join(tempFolder(), 'signals'), '--specialism=signal-owned');
  cpSync(join(repoRoot, 'tests/fixtures/signals-agent'), project, { recursive: true });
  writeFileSync(join(project, 'comply.json'), JSON.stringify({ mcp: leastSteps }));
  const sdk = `ADCP_SDK_DIR=${officialSdkFolder()}`;
  return run(project, 'env', sdk, process.execPath, ...cli, 'comply');
}
