import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config.js';
import { snakeCase } from '../model/names.js';
import { isUntouched } from './seal.js';

/** The tools, in snake_case, whose handlers call `.implement`. */
export async function implementedTools({ handlers }: Config): Promise<string[]> {
  const names = existsSync(handlers) ? readdirSync(handlers).sort() : [];
  return names
    .filter((name) => name.endsWith('.ts') && !name.endsWith('.test.ts'))
    .filter((name) => {
      const text = readFileSync(join(handlers, name), 'utf8');
      return !isUntouched(text) && /\.\s*implement\s*[(<]/.test(text);
    })
    .map((name) => snakeCase(name.slice(0, -'.ts'.length)));
}
