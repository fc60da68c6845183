// `node --import adcp-codegen/env` reads ./.env, if there is one. The real environment wins.
// Node's own --env-file loses the setting that follows a byte order mark or a line of spaces.
import { existsSync, readFileSync } from 'node:fs';
import { parseEnvFile } from './parse.js';

const file = '.env';

try {
  const content = existsSync(file) ? readFileSync(file, 'utf8') : '';
  for (const [name, value] of parseEnvFile(content, file)) process.env[name] ??= value;
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
