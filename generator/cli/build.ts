import { resolve } from 'node:path';
import { bundle } from '../bundle/index.js';
import { formatProblem } from '../problems.js';
import type { Run } from './command.js';

export const run: Run = async ({ positionals, flags }) => {
  const outdir = resolve(String(flags['outdir']));
  for (const warning of await bundle(process.cwd(), positionals, outdir)) {
    console.error(formatProblem(warning));
  }
  return 0;
};
