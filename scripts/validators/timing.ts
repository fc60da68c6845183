/** A job to time. It returns a count, so that the engine cannot skip the work. */
export type Job = () => number;

function cpuMicroseconds(job: Job, repeats: number): number {
  const before = process.cpuUsage();
  for (let run = 0; run < repeats; run++) job();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

const sliceMicroseconds = 25_000;
const warmUpRounds = 10;
const rounds = 15;

/** The median CPU time of each job in microseconds. They take turns, so noise hits all alike. */
export function race(jobs: readonly Job[]): number[] {
  const runners = jobs.map((job) => ({ job, repeats: 1, times: [] as number[] }));
  for (let round = 0; round < warmUpRounds + rounds; round++) {
    for (const runner of runners) {
      const time = Math.max(cpuMicroseconds(runner.job, runner.repeats), 1) / runner.repeats;
      if (round >= warmUpRounds) runner.times.push(time);
      runner.repeats = Math.min(Math.ceil(sliceMicroseconds / time), runner.repeats * 10);
    }
  }
  return runners.map(({ times }) => times.sort((a, b) => a - b)[rounds >> 1] ?? NaN);
}
