import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from './config.js';
import { layout } from './emit/layout.js';

/**
 * Whether a bridge file of the user's may hold a function. Only then are the earlier releases' types
 * generated: they are a tenth of the output, and nothing else reads them.
 */
export function hasBridgeFunctions({ handlers }: Pick<Config, 'handlers'>): boolean {
  const folder = join(handlers, layout.bridges);
  if (!existsSync(folder)) return false;
  return readdirSync(folder)
    .filter((name) => /^\d+\.\d+\.ts$/.test(name))
    .map((name) => readFileSync(join(folder, name), 'utf8').replaceAll(/^\s*\/\/.*/gm, ''))
    .some((code) => /\(|^import (?!type \{ Bridge \})/m.test(code));
}
