import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

// What `npm run` exports would point the inner npm at this repository.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^npm_(package_|lifecycle_|config_local_prefix)|^TSX_/.test(name),
);
const identity = { NAME: 'Test', EMAIL: 'test@example.com' };
const env = {
  ...Object.fromEntries(inherited),
  ...Object.fromEntries(
    Object.entries(identity).flatMap(([field, value]) => [
      [`GIT_AUTHOR_${field}`, value],
      [`GIT_COMMITTER_${field}`, value],
    ]),
  ),
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_loglevel: 'error',
  npm_config_prefer_offline: 'true',
};

/** Runs a command given as words, followed by `args`. Resolves to its standard output. */
export async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  // After a failed install, npx must not go looking for a package of the same name. Its children
  // would stay offline too, so scripts, which may install peers, run without it.
  const local = command
    .replace(/^npx tsx\b/, 'node --import tsx')
    .replace(/^npx /, 'npx --offline --yes=false ');
  const [program = '', ...words] = [...local.split(' '), ...args];
  try {
    const options = { cwd, env, maxBuffer: Infinity, timeout: 600_000 };
    return (await promisify(execFile)(program, words, options)).stdout;
  } catch (error) {
    const { message, stdout } = error as Error & { stdout: string };
    // Test runners put their failures last.
    throw new Error(`${message.slice(0, 4000)}${stdout.slice(-4000)}`);
  }
}

/** Starts a server, and gives `use` its MCP address. The server is gone when this settles. */
export async function withServer<Result>(
  cwd: string,
  command: string,
  use: (url: string) => Promise<Result>,
  settings: Record<string, string> = {},
): Promise<Result> {
  const [program = '', ...args] = command.split(' ');
  // Its own process group, so that npm, the watcher and the server all stop together.
  const options = { cwd, env: { ...env, PORT: '0', ...settings }, detached: true };
  const child = spawn(program, args, options);
  const closed = once(child, 'close');
  let output = '';
  let timer: NodeJS.Timeout | undefined;
  try {
    const url = await new Promise<string>((resolve, reject) => {
      const fail = () => reject(new Error(`\`${command}\` did not start:\n${output}`));
      timer = setTimeout(fail, 60_000);
      child.once('close', fail);
      child.stderr.on('data', (chunk: Buffer) => (output += chunk.toString()));
      child.stdout.on('data', (chunk: Buffer) => {
        const found = /MCP listening on (\S+)\s/.exec((output += chunk.toString()))?.[1];
        if (found) resolve(found);
      });
    });
    return await use(url);
  } finally {
    clearTimeout(timer);
    if (child.pid && child.exitCode === null) process.kill(-child.pid, 'SIGKILL');
    await closed;
  }
}

/** Connects the official MCP client. */
export async function mcpClient(url: string, key?: string): Promise<Client> {
  const client = new Client({ name: 'scaffold-check', version: '1' });
  const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : {};
  await client.connect(
    new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }),
  );
  return client;
}

export function listedTools(cwd: string, command: string, key?: string): Promise<string[]> {
  return withServer(cwd, command, async (url) => {
    const client = await mcpClient(url, key);
    const { tools } = await client.listTools();
    await client.close();
    return tools.map(({ name }) => name);
  });
}
