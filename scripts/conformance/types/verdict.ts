/** Prints how many of the trials passed. A fault, or no trial at all, fails the run. */
export function verdict(subject: string, total: number, faults: string[]): void {
  const hasFailed = faults.length > 0 || total === 0;
  console.log(`${hasFailed ? 'FAIL' : 'ok  '} ${subject}: ${total - faults.length} of ${total}`);
  for (const fault of faults.slice(0, 30)) console.log(`     ${fault.slice(0, 600)}`);
  if (hasFailed) process.exitCode = 1;
}
