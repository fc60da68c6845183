import { breathe } from './breathe.js';

/** Short, since another caller's request takes many turns, and waits for a slice in each. */
const SLICE_MS = 2;

/** Long work that yields wherever it may be paused. */
export type Pausable<Result = void> = Generator<void, Result, void>;

export function atOnce<Result>(steps: Pausable<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Lets the event loop serve other callers in between. */
export async function inSlices<Result>(steps: Pausable<Result>): Promise<Result> {
  for (;;) {
    const pause = breathe(SLICE_MS);
    if (pause) await pause;
    const step = steps.next();
    if (step.done) return step.value;
  }
}
