// One table of our server against the others. Sides take turns; figures are medians.
import { median, printTable } from '../timing.js';
import { load, type Subject, type Workload } from './subject.js';

const rounds = 3;
export const megabytes = (bytes: number) => bytes / 2 ** 20;
const rows: string[][] = [];

/** Values come in the order: ours, the SDK's, bare. A ratio above 1 is in our favour. */
export function row(
  title: string,
  better: 'more' | 'less',
  [ours = NaN, sdk, bare]: number[],
): void {
  const cells = (other: number | undefined) => {
    if (other === undefined) return ['', ''];
    const ratio = better === 'more' ? ours / other : other / ours;
    return [other.toFixed(0), `${ratio.toFixed(2)}x`];
  };
  rows.push([title, ours.toFixed(0), ...cells(sdk), ...cells(bare)]);
}

/** Measures each side in turn, several times over. Returns a way to get each side's median. */
export async function inTurns<Side, Result>(
  sides: Side[],
  measure: (side: Side) => Promise<Result>,
) {
  const results = sides.map((): Result[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, side] of sides.entries()) results[index]?.push(await measure(side));
  }
  return (pick: (result: Result) => number) => results.map((each) => median(each.map(pick)));
}

export async function throughput(
  title: string,
  subjects: Subject[],
  workload: Workload,
  seconds = 0.5,
) {
  // Unmeasured, so that each side's code is compiled first.
  for (const subject of subjects) await load(subject, workload, { seconds: seconds * 4 });
  const medians = await inTurns(subjects, (subject) => load(subject, workload, { seconds }));
  const sizes = medians(({ replyBytes }) => replyBytes).map((bytes) => (bytes / 1000).toFixed(1));
  const rates = medians(({ perSecond }) => perSecond);
  const costs = medians(({ cpuPerCall }) => cpuPerCall);
  row(`${title}, calls/s (replies of ${sizes.join(', ')} kB)`, 'more', rates);
  row(`${title}, server CPU µs a call`, 'less', costs);
  return medians(({ rss }) => megabytes(rss));
}

export function printRows(): void {
  printTable(['Server', 'adcp-codegen', '@adcp/sdk', 'Ratio', 'node:http', 'Ratio'], rows);
}
