import spawn from 'cross-spawn';
import { InputError } from './problems.js';
import { during } from './progress.js';

/** Runs the user's npm, so that their registry, proxy and credentials apply. Returns its output. */
export function npm(args: string[], cwd: string): string {
  const quiet = ['--loglevel=error', '--no-update-notifier'];
  const { error, status, stdout, stderr } = during(`Waiting for npm ${args[0]}`, () =>
    spawn.sync('npm', [...quiet, ...args], { cwd, encoding: 'utf8', maxBuffer: Infinity }),
  );
  if (error) throw new InputError(`Could not run npm: ${error.message}.`);
  if (status !== 0) throw new InputError(`\`npm ${args[0]}\` failed:\n${stderr.trim()}`);
  return stdout.trim();
}
