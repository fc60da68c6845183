// The unedited scaffold, built as for production, in a process that can be watched and killed.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { run } from '../conformance/scaffold/shell.js';
import { cli, salesSpecialisms, scaffoldLinked } from '../conformance/seller/linked.js';
import { tempFolder } from '../scratch.js';

export const buyerNames = ['a', 'b', 'c', 'd'];
export const keyOf = (buyer: string) => `key-of-buyer-${buyer}-for-load-runs`;

/** `SELLER_PROJECT` names a folder in which to keep the project between runs. */
export async function buildSeller(...initFlags: string[]): Promise<string> {
  const project = process.env['SELLER_PROJECT'] ?? join(tempFolder(), 'seller');
  if (existsSync(project)) await run(project, 'node', ...cli, 'generate');
  else await scaffoldLinked(project, ...salesSpecialisms, ...initFlags);
  await run(project, 'node', ...cli, 'build', 'src/main.ts', 'src/operator.ts');
  return project;
}

export interface Usage {
  /** Of all threads, since the last reading. */
  cpuMs: number;
  /** The longest that the event loop went without a turn, in its own thread's CPU time. */
  longestHoldMs: number;
  rss: number;
  heapUsed: number;
}

export class SellerProcess {
  url = '';
  /** Whether it ever ended without being killed. */
  hasCrashed = false;
  readonly #project: string;
  readonly #env: NodeJS.ProcessEnv;
  #child: ChildProcess | undefined;

  constructor(project: string, env: NodeJS.ProcessEnv = {}) {
    this.#project = project;
    this.#env = {
      PORT: '0',
      DATABASE_URL: `file:${join(tempFolder(), 'adcp.db')}`,
      ADCP_API_KEYS: buyerNames.map((name) => `${name}:${keyOf(name)}`).join(),
      ADCP_BUYER_OPERATORS: buyerNames.map((name) => `${name}:*`).join(),
      ADCP_WEBHOOKS: 'loopback',
      LOG_LEVEL: 'silent',
      ...env,
    };
    process.once('exit', () => this.#child?.kill('SIGKILL'));
  }

  async start({ isProbed = false } = {}): Promise<this> {
    const probe = isProbed ? ['--import', import.meta.resolve('./probe.js')] : [];
    const args = ['--max-old-space-size=512', ...probe, 'dist/src/main.js'];
    const child = spawn(process.execPath, args, {
      cwd: this.#project,
      env: this.#env,
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    });
    this.#child = child;
    child.once('exit', () => (this.hasCrashed ||= !child.killed));
    for await (const line of createInterface(child.stdout!)) {
      this.url = /^MCP listening on (\S+)\/mcp/.exec(line)?.[1] ?? this.url;
      if (line.startsWith('A2A listening')) return this;
    }
    throw new Error('The seller did not start.');
  }

  async kill(): Promise<void> {
    if (this.#child?.kill('SIGKILL')) await once(this.#child, 'exit');
  }

  async usage(): Promise<Usage> {
    this.#child!.send('usage');
    return (await once(this.#child!, 'message'))[0] as Usage;
  }

  operator(...words: string[]): Promise<string> {
    const variables = Object.entries(this.#env).map(([name, value]) => `${name}=${value}`);
    return run(
      this.#project,
      'env',
      ...variables,
      process.execPath,
      'dist/src/operator.js',
      ...words,
    );
  }
}
