import { counted } from '../../../runtime/validation/messages.js';
import { formatProblem, InputError, type Problem } from '../../problems.js';
import { holdsYaml, locateInData, parseData } from './data-file.js';
import type { SourceFile, SourceText } from './source-files.js';

const maxRepeats = 20;

export interface Flaw {
  file: SourceFile;
  pointer: string;
  message: string;
}

/** Collects every problem in a tree, so that one run reports them all. */
export class Diagnostics {
  readonly warnings: Problem[] = [];
  /** The errors within files that parsed. */
  readonly flaws = new Set<Flaw>();
  /** The paths of files that did not parse. References to them are not a second problem. */
  readonly unreadable = new Set<string>();
  readonly #repeats = new Map<string, { times: number; lastShown?: Problem }>();
  readonly #parseErrors: string[] = [];

  error(file: SourceFile, pointer: string, message: string): void {
    this.flaws.add({ file, pointer, message });
  }

  /** A warning that recurs, such as one about a format used everywhere, is counted after a few times. */
  warn(file: SourceFile, pointer: string, message: string): void {
    const repeats = this.#repeats.get(message) ?? { times: 0 };
    this.#repeats.set(message, repeats);
    const hidden = ++repeats.times - maxRepeats;
    if (hidden <= 0) {
      repeats.lastShown = problem('warning', { file, pointer, message });
      this.warnings.push(repeats.lastShown);
    } else if (repeats.lastShown) {
      repeats.lastShown.message = `${message} The same holds in ${counted(hidden, 'more place')}.`;
    }
  }

  /** Turns an error into a warning, with the reason added. */
  excuse(flaw: Flaw, reason: string): void {
    this.flaws.delete(flaw);
    this.warnings.push(problem('warning', { ...flaw, message: `${flaw.message} ${reason}` }));
  }

  parse(source: SourceText): SourceFile | undefined {
    try {
      const { path, origin } = source;
      const text = source.read();
      return { path, origin, text, value: parseData(text, origin, holdsYaml(text, origin)) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#parseErrors.push(error.message);
      this.unreadable.add(source.path);
      return undefined;
    }
  }

  throwIfErrors(): void {
    const flaws = Array.from(this.flaws, (flaw) => formatProblem(problem('error', flaw)));
    const errors = new Set([...this.#parseErrors, ...flaws]);
    if (errors.size === 0) return;
    throw new InputError([...this.warnings.map(formatProblem), ...errors].join('\n'));
  }
}

function problem(severity: Problem['severity'], { file, pointer: inner, message }: Flaw): Problem {
  const { origin, text, within = '' } = file;
  const pointer = within + inner;
  const position = locateInData(text, origin, pointer, holdsYaml(text, origin));
  return { severity, file: origin, ...position, pointer, message };
}
