import { comply, type ComplyOptions } from '../comply/index.js';
import type { Run } from './command.js';

export const run: Run = async ({ positionals, flags, config }) => {
  const options = { protocol: 'mcp', without: [], ...flags, only: positionals } as ComplyOptions;
  try {
    return (await comply(config, options)) ? 0 : 1;
  } finally {
    // A storyboard that stops halfway leaves the runner's webhook receiver listening.
    setTimeout(() => process.exit(), 1000).unref();
  }
};
