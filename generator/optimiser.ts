import { setFlagsFromString } from 'node:v8';

/**
 * The flags to set, and those that undo them. Node 20 optimises only the hottest functions, each by
 * itself. Later engines lack that budget, so there none is optimised; `--no-opt` cannot be wholly
 * undone, and the CLI's compiled code is tied to the flags.
 */
const [sparing, usual] = process.versions.v8.startsWith('11.3.')
  ? ['--no-turbo-inlining --interrupt-budget=400000', '--turbo-inlining --interrupt-budget=67584']
  : ['--max-optimized-bytecode-size=0', '--max-optimized-bytecode-size=61440'];

/**
 * Runs work that is spread over thousands of functions and ends within seconds. Left alone, V8's
 * optimising compiler spends more CPU on such work than it saves, and takes it from our own threads.
 */
export async function sparingOptimiser<Result>(work: () => Result | Promise<Result>) {
  setFlagsFromString(sparing);
  try {
    return await work();
  } finally {
    setFlagsFromString(usual);
  }
}
