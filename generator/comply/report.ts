import type { Verdict } from './judge.js';
import { recordFile } from './record.js';
import type { Finding } from './results.js';

export interface Detail {
  /** List each skipped step with its reason. */
  skipped?: boolean;
  /** Print each failed step's request and reply. */
  verbose?: boolean;
}

export function formatVerdict(verdict: Verdict, detail: Detail = {}): string {
  const { passed, least, failed, excepted, skipped } = verdict;
  const shortfall = `FAILED: Only ${passed} steps pass, where ${recordFile} expects ${least}.`;
  return [
    ...(detail.skipped ? [skipped.map((each) => describe('Skipped', each)).join('\n')] : []),
    table(rowsOf(verdict)),
    ...excepted.map((each) => describe('Excepted', each)),
    ...failed.map((each) => describe('FAILED', each) + (detail.verbose ? exchangeOf(each) : '')),
    ...(passed < least ? [shortfall] : []),
  ].join('\n\n');
}

function describe(label: string, { storyboard, step, reason }: Finding): string {
  return `${label}: ${storyboard} ${step}\n  ${reason}`;
}

function exchangeOf({ exchange }: Finding): string {
  if (!exchange) return '';
  const { task, request, reply } = exchange;
  return `\n  Request to ${task}: ${JSON.stringify(request)}\n  Reply: ${JSON.stringify(reply)}`;
}

type Row = (string | number)[];

function rowsOf({ passed, passedIn, failed, excepted, skipped }: Verdict): Row[] {
  const kinds = [failed, excepted, skipped];
  const ids = new Set([
    ...[...passedIn].filter(([, count]) => count > 0).map(([id]) => id),
    ...[...failed, ...excepted].map((each) => each.storyboard),
  ]);
  return [
    ['Storyboard', 'Passed', 'Failed', 'Excepted', 'Skipped'],
    ...[...ids].map((id) => [
      id,
      passedIn.get(id) ?? 0,
      ...kinds.map((findings) => findings.filter((each) => each.storyboard === id).length),
    ]),
    ['Total, with skipped storyboards', passed, ...kinds.map((findings) => findings.length)],
  ];
}

function table(rows: Row[]): string {
  const width = Math.max(...rows.map(([name]) => String(name).length));
  const line = ([name, ...counts]: Row) =>
    String(name).padEnd(width) + counts.map((count) => String(count || '-').padStart(10)).join('');
  return rows.map(line).join('\n');
}
