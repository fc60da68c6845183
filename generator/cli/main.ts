import { CommanderError } from 'commander';
import { describeFailure } from '../problems.js';
import { program } from './program.js';

// A reader such as `head` may close the pipe before we are done.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

program.parseAsync().catch((error: unknown) => {
  // Commander has printed its own message, and also throws after --help and --version.
  if (!(error instanceof CommanderError)) console.error(describeFailure(error));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
});
