import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { repoRoot } from '../peers.js';

/** The CLI as it is installed. `npm run build` makes it. */
export const builtCli = join(repoRoot, 'dist/generator/cli/main.js');

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

export interface Measured {
  seconds: number;
  megabytes: number;
  /** On all threads. Known only for a Node process. */
  cpuSeconds?: number;
}

const reportMemory = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())))`;

/** The wall time and peak memory of one Node process, which must exit with `status`. */
export function timeNode(args: string[], cwd: string, status = 0): Measured {
  const started = performance.now();
  const result = spawnSync(process.execPath, ['--import', reportMemory, ...args], {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  const seconds = (performance.now() - started) / 1000;
  if (result.status !== status) throw new Error(`${args.join(' ')} failed:\n${result.stderr}`);
  const usage = JSON.parse(result.output[3] ?? '') as NodeJS.ResourceUsage;
  const cpuSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { seconds, megabytes: usage.maxRSS / 1024, cpuSeconds };
}

/** Runs every case once in each round, so that a noisy spell hits all alike. Gives medians. */
export function inRounds<Name extends string>(
  rounds: number,
  cases: Record<Name, () => Measured>,
): Record<Name, Measured> {
  const entries = Object.entries<() => Measured>(cases);
  const results = Array.from({ length: rounds }, () => entries.map(([, run]) => run()));
  const middle = (at: number, key: keyof Measured) => {
    return median(results.map((round) => round[at]?.[key] ?? NaN));
  };
  return Object.fromEntries(
    entries.map(([name], at) => {
      const [seconds, megabytes] = [middle(at, 'seconds'), middle(at, 'megabytes')];
      return [name, { seconds, megabytes, cpuSeconds: middle(at, 'cpuSeconds') }];
    }),
  ) as Record<Name, Measured>;
}

export function printTable(head: string[], rows: string[][]): void {
  for (const cells of [head, head.map(() => '---'), ...rows])
    console.log(`| ${cells.join(' | ')} |`);
  console.log();
}
