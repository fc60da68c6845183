/** A job to time. It returns a count, so that the engine cannot skip the work. */
export type Job = () => number;

const turnMilliseconds = 8;

/**
 * Each job's quickest run, in microseconds. The jobs take turns of a few milliseconds, so a busy
 * spell hits all alike. The early rounds are the warm-up.
 */
export function race(jobs: readonly Job[], rounds: number): number[] {
  const runners = jobs.map((job) => ({ job, best: Infinity }));
  for (let round = 0; round < rounds; round++) {
    for (const runner of runners) {
      const turnEnds = performance.now() + turnMilliseconds;
      for (let start; (start = performance.now()) < turnEnds;) {
        runner.job();
        runner.best = Math.min(runner.best, performance.now() - start);
      }
    }
  }
  return runners.map(({ best }) => best * 1000);
}
