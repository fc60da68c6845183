import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config.js';
import { kitTools } from '../kits.js';
import { runtimeTools } from '../model/adcp.js';
import { snakeCase } from '../model/names.js';

/** The tools, in snake_case, that a project serves: its kits', and those that call `.implement`. */
export async function implementedTools(config: Config): Promise<string[]> {
  const { handlers } = config;
  const names = existsSync(handlers) ? readdirSync(handlers) : [];
  const own = names
    .filter((name) => name.endsWith('.ts') && !name.endsWith('.test.ts'))
    .filter((name) => /\.\s*implement\s*[(<]/.test(readFileSync(join(handlers, name), 'utf8')))
    .map((name) => snakeCase(name.slice(0, -'.ts'.length)));
  const core = kitTools(config);
  return [...new Set([...own, ...core, ...(core.length > 0 ? runtimeTools : [])])].sort();
}
