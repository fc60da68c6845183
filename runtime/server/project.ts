import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseObject } from '../json.js';

export interface Project {
  name?: string;
  version?: string;
}

/**
 * The name and version of the project that the process runs. Its main file says more than the
 * working folder, which an MCP host picks as it likes. A runner in `node_modules` is not the project.
 */
export function runningProject(main = process.argv[1]): Project {
  const ownFolder = main && dirname(main).replace(/[\\/]node_modules([\\/].*)?$/, '');
  return (ownFolder ? nearestPackage(ownFolder) : undefined) ?? nearestPackage(process.cwd()) ?? {};
}

function nearestPackage(folder: string): Project | undefined {
  const { name, version } = readPackage(folder);
  if (typeof name === 'string' && name) {
    return typeof version === 'string' ? { name, version } : { name };
  }
  return dirname(folder) === folder ? undefined : nearestPackage(dirname(folder));
}

function readPackage(folder: string): Record<string, unknown> {
  try {
    // Unlike `toString`, this drops a byte order mark.
    return parseObject(new TextDecoder().decode(readFileSync(join(folder, 'package.json')))) ?? {};
  } catch {
    return {};
  }
}
