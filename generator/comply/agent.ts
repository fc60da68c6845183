import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, shownPath } from '../problems.js';
import { temporaryFolder } from '../sync/temporary.js';
import { loopbackOnly } from './loopback.js';

const entry = 'src/main.ts';

export interface Agent {
  /** The address under which `/mcp` and the agent card lie. */
  url: string;
  key: string | undefined;
}

export interface StartedAgent extends Agent {
  key: string;
  /** The variables that it runs with. */
  env: NodeJS.ProcessEnv;
  stop(): Promise<void>;
}

/** Starts a project's server on an empty database. It can reach no host but loopback. */
export async function startAgent(
  root: string,
  logFile: string,
  variables: NodeJS.ProcessEnv = { ADCP_SANDBOX: '1', ADCP_RATE_LIMIT: '0' },
): Promise<StartedAgent> {
  if (!existsSync(join(root, entry))) {
    throw new InputError(
      `error: There is no ${shownPath(join(root, entry))} to start. Start the agent yourself, and pass --url.`,
    );
  }
  const key = randomBytes(24).toString('hex');
  // An empty value means "not set", and keeps a value in `.env` from applying.
  const env = {
    ...process.env,
    HOST: '127.0.0.1',
    PORT: '0',
    PUBLIC_URL: '',
    AD_SERVER_URL: '',
    DATABASE_URL: `file:${join(temporaryFolder(), 'agent.db')}`,
    ADCP_API_KEYS: `runner:${key}`,
    ADCP_WEBHOOKS: 'loopback',
    ...variables,
  };
  const child = spawn(process.execPath, [...loopbackOnly, '--import', 'tsx', entry], {
    cwd: root,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const closed = once(child, 'close');
  // Its database is thrown away, so there is nothing to drain or save.
  const kill = () => void child.kill('SIGKILL');
  process.once('exit', kill);

  writeFileSync(logFile, '');
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        appendFileSync(logFile, text);
        const found = /MCP listening on (\S+)\/mcp/.exec(text)?.[1];
        if (found) resolve(found);
      });
    }
    child.once('close', () =>
      reject(new InputError(`error: The server did not start.\n${readFileSync(logFile, 'utf8')}`)),
    );
  });
  async function stop(): Promise<void> {
    process.off('exit', kill);
    kill();
    await closed;
  }
  return { url, key, env, stop };
}
