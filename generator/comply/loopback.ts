import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageRoot } from '../package-root.js';

const guard = join(packageRoot, 'templates/comply/loopback-only.js');

/** Node's flags that keep a child process from connecting to any host but loopback. */
export const loopbackOnly = ['--import', pathToFileURL(guard).href];

/** Does the same for this process, for good. */
export async function confineToLoopback(): Promise<{ isLoopback: (host: string) => boolean }> {
  // The built CLI has no `import()`.
  return createRequire(import.meta.url)(guard) as ReturnType<typeof confineToLoopback>;
}
