import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageRoot } from '../package-root.js';

const guard = pathToFileURL(join(packageRoot, 'templates/comply/loopback-only.js')).href;

/** Node's flags that keep a child process from connecting to any host but loopback. */
export const loopbackOnly = ['--import', guard];

/** Does the same for this process, for good. */
export function confineToLoopback(): Promise<{ isLoopback: (host: string) => boolean }> {
  return import(guard) as ReturnType<typeof confineToLoopback>;
}
