import { EXCEPTIONS } from './exceptions.js';
import { RESULTS } from './seller.js';
import type { Failure, Run } from './storyboards.js';

/** A run passes if every failure is a known exception, and at least `least` steps pass. */
export function judge(run: Run, least: number) {
  const exceptionFor = (failure: Failure) =>
    EXCEPTIONS.find(
      (each) =>
        each.storyboard === failure.storyboard &&
        each.steps.includes(failure.step) &&
        failure.reason.includes(each.symptom),
    );
  const failed = run.failures.filter((failure) => !exceptionFor(failure));
  const excepted = run.failures.filter(exceptionFor);

  const countIn = (failures: Failure[], id: string) =>
    failures.filter((failure) => failure.storyboard === id).length;
  const ids = new Set([...run.storyboards.keys(), ...run.failures.map((each) => each.storyboard)]);
  const rows = [...ids]
    .map((id) => ({ id, passed: 0, skipped: 0, ...run.storyboards.get(id) }))
    .map(({ id, passed, skipped }) => [
      id,
      passed,
      countIn(failed, id),
      countIn(excepted, id),
      skipped,
    ])
    .filter(([, ...counts]) => counts.slice(0, 3).some(Boolean));
  const shortfall = `Only ${run.passed} steps pass, where comply.json expects ${least}.`;

  const sections = [
    table([
      ['Storyboard', 'Passed', 'Failed', 'Excepted', 'Skipped'],
      ...rows,
      ['Total, with skipped storyboards', run.passed, failed.length, excepted.length, run.skipped],
    ]),
    ...excepted.map(
      (each) => `Excepted: ${each.storyboard} ${each.step}\n  ${exceptionFor(each)!.evidence}`,
    ),
    ...failed.map((each) => `FAILED: ${each.storyboard} ${each.step}\n  ${each.reason}`),
    ...(run.passed < least ? [`FAILED: ${shortfall}`] : []),
    `The full result and the server's log are in ${RESULTS}.`,
  ];
  return { isPass: failed.length === 0 && run.passed >= least, report: sections.join('\n\n') };
}

function table(rows: (string | number)[][]): string {
  const width = Math.max(...rows.map(([name]) => String(name).length));
  const line = ([name, ...counts]: (string | number)[]) =>
    String(name).padEnd(width) + counts.map((count) => String(count || '-').padStart(10)).join('');
  return rows.map(line).join('\n');
}
