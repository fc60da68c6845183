import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const LOOPBACK_ONLY = ['--import', new URL('loopback-only.js', import.meta.url).href];

/** The last run's full result, and the seller's log, are kept here. */
export const RESULTS = '.cache/comply';

export interface Seller {
  url: string;
  key: string;
  /** Removed after the run. */
  scratch: string;
}

/** Starts this project's server as a sandbox, on loopback and an empty database, for one job. */
export async function withSeller<Result>(
  name: string,
  job: (seller: Seller) => Promise<Result>,
): Promise<Result> {
  const scratch = mkdtempSync(join(tmpdir(), 'comply-'));
  const key = randomBytes(24).toString('hex');
  const env = {
    ...process.env,
    HOST: '127.0.0.1',
    PORT: '0',
    PUBLIC_URL: undefined,
    DATABASE_URL: `file:${join(scratch, 'seller.db')}`,
    ADCP_API_KEYS: `runner:${key}`,
    ADCP_SANDBOX: '1',
    ADCP_WEBHOOKS: 'loopback',
    ADCP_RATE_LIMIT: '0',
  };
  const child = spawn(process.execPath, [...LOOPBACK_ONLY, '--import', 'tsx', 'src/main.ts'], {
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const closed = once(child, 'close');
  let log = '';
  const listening = new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        log += text;
        const url = /MCP listening on (\S+)\/mcp/.exec(text)?.[1];
        if (url) resolve(url);
      });
    }
    child.once('close', () => reject(new Error(`The server did not start.\n${log}`)));
  });

  mkdirSync(RESULTS, { recursive: true });
  try {
    return await job({ url: await listening, key, scratch });
  } finally {
    child.kill();
    await closed;
    writeFileSync(join(RESULTS, `${name}.log`), log);
    rmSync(scratch, { recursive: true, force: true });
  }
}
