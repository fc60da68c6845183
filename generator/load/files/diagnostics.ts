import { formatProblem, InputError, type Problem } from '../../problems.js';
import { locate, parseJson } from './json-file.js';
import type { SourceFile, SourceText } from './source-files.js';

const maxRepeats = 20;

/** Collects every problem in a tree, so that one run reports them all. */
export class Diagnostics {
  readonly warnings: Problem[] = [];
  /** The paths of files that did not parse. References to them are not a second problem. */
  readonly unreadable = new Set<string>();
  readonly #timesWarned = new Map<string, number>();
  readonly #errors = new Set<string>();

  error(file: SourceFile, pointer: string, message: string): void {
    this.#errors.add(formatProblem(problem('error', file, pointer, message)));
  }

  /** A warning that recurs, such as one about a format used everywhere, is shown a few times. */
  warn(file: SourceFile, pointer: string, message: string): void {
    const times = (this.#timesWarned.get(message) ?? 0) + 1;
    this.#timesWarned.set(message, times);
    if (times > maxRepeats) return;
    this.warnings.push(problem('warning', file, pointer, message));
  }

  parse(source: SourceText): SourceFile | undefined {
    try {
      const { path, origin } = source;
      const text = source.read();
      return { path, origin, text, value: parseJson(text, origin) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#errors.add(error.message);
      this.unreadable.add(source.path);
      return undefined;
    }
  }

  throwIfErrors(): void {
    if (this.#errors.size === 0) return;
    throw new InputError([...this.warnings.map(formatProblem), ...this.#errors].join('\n'));
  }
}

function problem(
  severity: Problem['severity'],
  file: SourceFile,
  pointer: string,
  message: string,
): Problem {
  return { severity, file: file.origin, ...locate(file.text, pointer), pointer, message };
}
