import { isAbsolute, relative, resolve } from 'node:path';
import { loadConfig, type Config } from '../config.js';
import type { Invocation } from './command.js';

export function configWithFlags(flags: Invocation['flags']): Config {
  const config = loadConfig(process.cwd());
  // Handlers that live inside the output folder go where it goes.
  const inOut = relative(config.out, config.handlers);
  if (typeof flags['out'] === 'string' && !inOut.startsWith('..') && !isAbsolute(inOut)) {
    config.handlers = resolve(flags['out'], inOut);
  }
  for (const key of ['schemas', 'out', 'handlers'] as const) {
    const value = flags[key];
    if (typeof value === 'string') config[key] = resolve(value);
  }
  return config;
}
