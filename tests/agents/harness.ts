// One uvu suite for all the files here, since loading a seller takes longer than most tests do.
import { mock } from 'node:test';
import { suite } from 'uvu';
import { clock } from 'adcp-codegen/agents/../runtime/store/clock';

// On PostgreSQL the core follows the database's clock, which a test cannot move.
clock.now = () => Date.now();

const all = suite('the core');

/** Runs when every test has. */
export const after = all.after;

let running: (() => unknown)[] | undefined;

/** At the end of the test that is running, if one is. Idle sellers still poll their databases. */
export function closeLater(close: () => unknown) {
  if (running) running.unshift(close);
  else
    after(async () => {
      await close();
    });
}

/** `test(name, { skip }?, body)`. `t.after` runs when this test ends. `t.mock` is Node's, and is undone then. */
export function test(name: string, ...rest) {
  const [body, { skip } = {}] = rest.toReversed();
  if (skip) return all.skip(name, body);
  all(name, async () => {
    const cleanUps = (running = []);
    try {
      await body({ mock, after: (cleanUp) => cleanUps.unshift(cleanUp) });
    } catch (error) {
      // uvu reads `details` as its own diff, and crashes on an AdCP error's.
      if (typeof error?.details !== 'object') throw error;
      throw Object.assign(new Error(error.message), { stack: error.stack });
    } finally {
      running = undefined;
      mock.reset();
      for (const cleanUp of cleanUps) await cleanUp();
    }
  });
}

export const run = () => all.run();
