import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { build } from 'esbuild';
import { repoRoot } from '../../peers.js';

export interface Reply {
  media_buy_id?: string;
  task_id?: string;
  status?: string;
  replayed?: boolean;
  result?: Reply;
  adcp_error?: { code: string; recovery: string };
}

const KEY = 'a-key-for-the-durability-run';
const program = join(repoRoot, '.cache/durability/main.mjs');

/** A bundle starts quickly, so more of the run is spent under load. */
export async function buildReplica(): Promise<void> {
  await build({
    entryPoints: [join(import.meta.dirname, 'main.ts')],
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    outfile: program,
  });
}

export class Replica {
  url = '';
  /** Whether it ever ended without being killed. */
  hasCrashed = false;
  private readonly databaseUrl: string;
  private child: ChildProcess | undefined;

  constructor(databaseUrl: string) {
    this.databaseUrl = databaseUrl;
  }

  async start(): Promise<void> {
    const env = {
      PORT: '0',
      DATABASE_URL: this.databaseUrl,
      ADCP_API_KEYS: `buyer:${KEY}`,
      ADCP_RATE_LIMIT: '0',
      ADCP_WEBHOOKS: 'loopback',
      LOG_LEVEL: 'silent',
    };
    const child = spawn(process.execPath, [program], { env, stdio: ['ignore', 'pipe', 'inherit'] });
    this.child = child;
    child.once('exit', () => (this.hasCrashed ||= !child.killed));
    for await (const line of createInterface(child.stdout)) {
      const url = /^MCP listening on (\S+)\/mcp/.exec(line)?.[1];
      if (url) return void (this.url = url);
    }
    throw new Error('A replica did not start.');
  }

  async kill(): Promise<void> {
    if (this.child?.kill('SIGKILL')) await once(this.child, 'exit');
  }

  /** `undefined` if the replica did not answer. */
  async call(name: string, input: object): Promise<Reply | undefined> {
    const message = { jsonrpc: '2.0', id: 1, method: 'tools/call' };
    const text = await fetch(`${this.url}/mcp`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${KEY}`,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
      },
      body: JSON.stringify({ ...message, params: { name, arguments: input } }),
    })
      .then((response) => response.text())
      .catch(() => undefined);
    if (text === undefined) return undefined;
    const { result } = JSON.parse(text) as { result?: { structuredContent: Reply } };
    if (!result) throw new Error(`Not a tool's reply: ${text}`);
    return result.structuredContent;
  }

  async isHealthy(): Promise<boolean> {
    return (await fetch(`${this.url}/healthz`)).ok;
  }
}
