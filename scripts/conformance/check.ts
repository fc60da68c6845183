const totals = { passed: 0, failed: 0 };

/** Runs one named check and prints its outcome. Resolves to whether it passed. */
export async function check(name: string, work: () => Promise<unknown>): Promise<boolean> {
  const started = performance.now();
  try {
    await work();
    totals.passed++;
    console.log(`ok   ${name} (${((performance.now() - started) / 1000).toFixed(1)} s)`);
    return true;
  } catch (error) {
    totals.failed++;
    console.log(`FAIL ${name}\n${(error as Error).message}`);
    return false;
  }
}

export function reportChecks(): void {
  console.log(`${totals.passed} passed, ${totals.failed} failed`);
  process.exitCode = totals.failed > 0 ? 1 : 0;
}
