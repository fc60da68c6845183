import type { Config } from '../config.js';

export interface Invocation {
  positionals: string[];
  /** Flags as declared in `program.ts`, in camel case: `--fail-on` is `failOn`. */
  flags: Record<string, string | boolean | string[] | undefined>;
  /** The project's config, with `--schemas`, `--out` and `--handlers` applied. */
  config: Config;
}

/** Resolves to the exit code: 0 when all is well, 1 for a finding. Bad input throws `InputError`. */
export type Run = (invocation: Invocation) => Promise<0 | 1>;
