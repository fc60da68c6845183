import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { repoRoot } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import { run } from '../scaffold/shell.js';
import { cli, salesSpecialisms } from '../seller/linked.js';

/** A running seller, as an MCP host is told of it. */
export interface Scaffold {
  url: string;
  headers: Record<string, string>;
  /** The official MCP 1.x client, connected. */
  client: Client;
}

/** Runs the seller that `init` makes. It has a process of its own, as the core serves one spec. */
export async function withScaffold<Result>(
  initFlags: string[],
  use: (scaffold: Scaffold) => Promise<Result>,
): Promise<Result> {
  const folder = join(tempFolder(), 'seller');
  await run(repoRoot, 'node', ...cli, 'init', folder, ...salesSpecialisms, ...initFlags);
  symlinkSync(join(repoRoot, 'node_modules'), join(folder, 'node_modules'), 'junction');

  const key = randomUUID();
  const env = {
    ...process.env,
    PORT: '0',
    LOG_LEVEL: 'silent',
    ADCP_WEBHOOKS: 'loopback',
    // The sandbox lists one more tool, so it has the longer list.
    ADCP_SANDBOX: '1',
    ADCP_API_KEYS: `buyer:${key}`,
    CATALOGUE: join(folder, 'catalogue.json'),
    DATABASE_URL: `file:${join(folder, 'seller.db')}`,
  };
  const args = ['--import', 'tsx', join(folder, 'src/main.ts')];
  const server = spawn(process.execPath, args, { cwd: repoRoot, env });
  const ended = once(server, 'exit');
  const client = new Client({ name: 'advertised', version: '1' });
  try {
    const url = await new Promise<string>((resolve, reject) => {
      let said = '';
      const listen = (text: Buffer) => {
        const [, address] = /MCP listening on (\S+) /.exec((said += text.toString())) ?? [];
        if (address) resolve(address);
      };
      for (const stream of [server.stdout, server.stderr]) stream.on('data', listen);
      void ended.then(() => reject(new Error(`The seller did not start.\n${said}`)));
    });
    const headers = { authorization: `Bearer ${key}` };
    await client.connect(
      new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }),
    );
    return await use({ url, headers, client });
  } finally {
    await client.close();
    server.kill();
    await ended;
  }
}
