import type { Recovery } from '../definition.js';
import type { Issue } from '../validation/issue.js';

export interface ErrorOptions {
  /** Default: what the spec's manifest says of the code; `terminal` for a vendor code. */
  recovery?: Recovery;
  /** The request field at fault, such as `packages[0].budget`. */
  field?: string;
  suggestion?: string;
  /** In seconds. Kept within 1 to 3600. */
  retryAfter?: number;
  issues?: readonly Issue[];
  details?: Record<string, unknown>;
  /** For the log. Never sent. */
  cause?: unknown;
}

/** A failure that is meant for the caller's eyes. Anything else that is thrown is a crash. */
export class ToolError<Code extends string = string> extends Error {
  override name = 'ToolError';
  readonly code: Code;
  readonly options: ErrorOptions;

  constructor(code: Code, message: string, options: ErrorOptions = {}) {
    super(message, options);
    this.code = code;
    this.options = options;
  }
}
