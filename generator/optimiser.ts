import { setFlagsFromString } from 'node:v8';

const defaultSize = 60 * 1024;

/**
 * Runs work that is spread over thousands of functions and ends within seconds. V8's optimising
 * compiler spends more CPU on such work than it saves, and takes it from our own threads.
 */
export async function withoutOptimiser<Result>(work: () => Result | Promise<Result>) {
  // `--no-opt` cannot be wholly undone on Node 22, and the CLI's compiled code is tied to the flags.
  setFlagsFromString('--max-optimized-bytecode-size=0');
  try {
    return await work();
  } finally {
    setFlagsFromString(`--max-optimized-bytecode-size=${defaultSize}`);
  }
}
