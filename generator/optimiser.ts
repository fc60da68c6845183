import { setFlagsFromString } from 'node:v8';

/**
 * Runs work that is spread over thousands of functions and ends within seconds. V8's optimising
 * compiler spends more CPU on such work than it saves, and takes it from our own threads.
 */
export async function withoutOptimiser<Result>(work: () => Result | Promise<Result>) {
  setFlagsFromString('--no-opt');
  try {
    return await work();
  } finally {
    setFlagsFromString('--opt');
  }
}
