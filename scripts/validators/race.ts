/** A job to time. It returns a count, so that the engine cannot skip the work. */
export type Job = () => number;

const sliceMilliseconds = 8;

/**
 * Each job's time in microseconds, from its quickest slice. The jobs take turns, and a slice is
 * short enough that some escape a busy machine's interruptions. Early rounds are the warm-up.
 */
export function race(jobs: readonly Job[], rounds: number): number[] {
  const runners = jobs.map((job) => ({ job, repeats: 1, best: Infinity }));
  for (let round = 0; round < rounds; round++) {
    for (const runner of runners) {
      const start = performance.now();
      for (let run = 0; run < runner.repeats; run++) runner.job();
      runner.best = Math.min(runner.best, (performance.now() - start) / runner.repeats);
      runner.repeats = Math.ceil(sliceMilliseconds / runner.best);
    }
  }
  return runners.map(({ best }) => best * 1000);
}
