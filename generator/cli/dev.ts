import { runOnChange } from '../dev/index.js';
import type { Run } from './command.js';

export const run: Run = async ({ positionals: [entry = '', ...args], config }) => {
  await runOnChange(config, entry, ['--dev', ...args]);
  return 0;
};
