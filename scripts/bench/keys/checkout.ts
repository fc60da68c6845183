import { join } from 'node:path';
import { run } from '../../conformance/scaffold/shell.js';
import { repoRoot } from '../../peers.js';
import { tempFolder } from '../../scratch.js';

/** The sources of an earlier commit, with the dependencies that it had. */
export async function checkoutOf(commit: string): Promise<string> {
  const folder = tempFolder();
  await run(repoRoot, 'git archive --output', join(folder, 'source.tar'), commit);
  await run(folder, 'tar -xf source.tar');
  await run(folder, 'npm ci --omit=dev --ignore-scripts');
  return folder;
}
