// A throw-away PostgreSQL cluster on loopback, from the installed binaries.
// As a command it runs its arguments with TEST_DATABASE_URL set: tsx postgres.ts npm test
import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

export interface Cluster {
  url: string;
  /** Stops the server at once, with no checkpoint, as a crash would. */
  crash(): Promise<void>;
  restart(): Promise<void>;
  /** Stops the server and deletes its files. */
  remove(): Promise<void>;
}

const DEBIAN_VERSIONS = '/usr/lib/postgresql';
const START_TIMEOUT_MS = 60_000;

function binaryFolder(): string {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS).sort().reverse() : [];
  const folder = [
    ...(process.env['PATH'] ?? '').split(delimiter),
    ...versions.map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
  ].find((candidate) => ['initdb', 'postgres'].every((name) => existsSync(join(candidate, name))));
  if (!folder) throw new Error('PostgreSQL is not installed: initdb is not on the PATH.');
  return folder;
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

async function untilReady(url: string, server: ChildProcess): Promise<void> {
  const deadline = Date.now() + START_TIMEOUT_MS;
  for (;;) {
    const client = new pg.Client(url);
    try {
      await client.connect();
      return await client.end();
    } catch (cause) {
      if (server.exitCode !== null || Date.now() > deadline) {
        throw new Error('PostgreSQL did not start.', { cause });
      }
    }
    await sleep(50);
  }
}

export async function startPostgres({ syncsDisk = true } = {}): Promise<Cluster> {
  const binaries = binaryFolder();
  const user = unprivilegedUser();
  const folder = mkdtempSync(join(tmpdir(), 'adcp-postgres-'));
  const password = randomBytes(16).toString('hex');
  writeFileSync(join(folder, 'password'), password, { mode: 0o644 });
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { cwd: folder, ...user };
  const setup = '-D data -U adcp -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync';
  execFileSync(join(binaries, 'initdb'), setup.split(' '), { ...options, stdio: 'pipe' });

  const port = await freePort();
  const url = `postgres://adcp:${password}@127.0.0.1:${port}/postgres`;
  let server: ChildProcess | undefined;
  const quit = () => server?.kill('SIGQUIT');
  process.once('exit', quit);

  async function restart(): Promise<void> {
    // The seller's tests keep dozens of servers open, each with a pool, which passes the default 100.
    const args = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', '', '-N', '400'];
    if (!syncsDisk) args.push('-F');
    server = spawn(join(binaries, 'postgres'), args, { ...options, stdio: 'ignore' });
    await untilReady(url, server);
  }
  async function crash(): Promise<void> {
    if (server && quit()) await once(server, 'exit');
  }
  async function remove(): Promise<void> {
    await crash();
    rmSync(folder, { recursive: true, force: true });
  }
  await restart();
  return { url, crash, restart, remove };
}

if (process.argv[1] === import.meta.filename) {
  const [command, ...args] = process.argv.slice(2);
  if (!command) throw new Error('Give the command to run with TEST_DATABASE_URL set.');
  // The tests make hundreds of databases, and only a power cut would show that none was synced.
  const cluster = await startPostgres({ syncsDisk: false });
  const env = { ...process.env, TEST_DATABASE_URL: cluster.url };
  process.exitCode = spawnSync(command, args, { env, stdio: 'inherit' }).status ?? 1;
  await cluster.remove();
}
