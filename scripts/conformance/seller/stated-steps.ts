import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repoRoot } from '../../peers.js';

/** How many storyboard steps the README says that the seller passes. */
export function statedSteps(): number {
  const readme = readFileSync(join(repoRoot, 'README.md'), 'utf8');
  const steps = Number(/seller passes (\d+) steps/.exec(readme)?.[1]);
  if (!steps) throw new Error('README.md must say "seller passes N steps": that is the floor.');
  return steps;
}
