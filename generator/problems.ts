import { isAbsolute, relative } from 'node:path';

export interface Place {
  file: string;
  line?: number;
  column?: number;
  pointer?: string;
}

export interface Problem extends Place {
  severity: 'error' | 'warning';
  /** The cause, then what to do. */
  message: string;
}

/** A path as the user would type it. */
export function shownPath(path: string): string {
  const fromHere = isAbsolute(path) ? relative(process.cwd(), path) : path;
  return fromHere.startsWith('..') ? path : fromHere || '.';
}

export function formatPlace({ file, line, column }: Place): string {
  return shownPath(file) + (line === undefined ? '' : `:${line}:${column ?? 1}`);
}

export function formatProblem(problem: Problem): string {
  const pointer = problem.pointer ? ` (at #${problem.pointer})` : '';
  return `${formatPlace(problem)}: ${problem.severity}: ${problem.message}${pointer}`;
}

/** A mistake in the user's input. The CLI prints its message, with no stack, and exits 2. */
export class InputError extends Error {
  override name = 'InputError';

  static of(problems: readonly Problem[]): InputError {
    return new InputError(problems.map(formatProblem).join('\n'));
  }
}

/** What to print for a failure. Only a fault of ours, not the user's or the disk's, gets a stack. */
export function describeFailure(error: unknown): unknown {
  if (error instanceof InputError) return error.message;
  return error instanceof Error && 'syscall' in error ? `error: ${error.message}` : error;
}
