import { type AdcpErrorCode, ToolError } from 'adcp-codegen/runtime';
import { fieldPath } from '../../runtime/dispatch/issues.js';
import { problem, type Problem, refuseAll } from './errors.js';

/** Gathers the refusals of checks that do not depend on each other, so that one retry mends all. */
export class Faults {
  readonly #found: ToolError<AdcpErrorCode>[] = [];

  /** Gives the result of `work`, or nothing if it refuses. */
  check<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      this.#found.push(error as ToolError<AdcpErrorCode>);
      return undefined;
    }
  }

  throwAny(): void {
    const problems = this.#found.flatMap(problemsOf);
    const once = new Map(problems.map((each) => [`${each.field} ${each.message}`, each]));
    // A fault by itself keeps its details.
    if (once.size === 1) throw this.#found[0]!;
    refuseAll([...once.values()]);
  }
}

function problemsOf({
  code,
  message,
  options: { field, issues },
}: ToolError<AdcpErrorCode>): Problem[] {
  const listed = issues?.map((issue) => problem(code, issue.message, fieldPath(issue.pointer)));
  return listed ?? [problem(code, message, field)];
}
