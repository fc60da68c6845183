import assert from 'node:assert/strict';
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mcpClient, run, withServer } from './shell.js';

const maxMegabytes = 40;
const generatorLibraries = ['ts-morph', 'prettier', 'handlebars', 'json-schema-to-typescript'];

/** For a project that is built and pruned. Sizes count whole blocks of 4 kB, as `du` does. */
export function assertNoGenerator(project: string): void {
  const left = generatorLibraries.filter((name) => existsSync(join(project, 'node_modules', name)));
  assert.deepEqual(left, []);
  const blocks = ['node_modules', 'dist']
    .flatMap((folder) =>
      readdirSync(join(project, folder), { recursive: true, withFileTypes: true }),
    )
    .map((entry) => Math.ceil(lstatSync(join(entry.parentPath, entry.name)).size / 4096))
    .reduce((sum, count) => sum + count, 0);
  const megabytes = (blocks * 4096) / 1e6;
  console.log(`     node_modules and dist in production: ${megabytes.toFixed(1)} MB`);
  assert.ok(megabytes <= maxMegabytes, `Production takes more than ${maxMegabytes} MB.`);
}

/** Runs a script of a seller with a `.env` as Notepad and a person leave it. */
export async function assertReadsSavedEnv(project: string, command: string): Promise<void> {
  const [file, database] = [join(project, '.env'), join(project, 'data/saved.db')];
  const before = existsSync(file) ? readFileSync(file) : '';
  const key = 'k'.repeat(40);
  const lines = [`ADCP_API_KEYS="buyer:${key}"`, '  ', 'export DATABASE_URL = file:data/saved.db'];
  writeFileSync(file, `\uFEFF${lines.join('\r\n')}`);
  for (const suffix of ['', '-wal', '-shm']) rmSync(database + suffix, { force: true });

  if (command.includes('operator')) await run(project, command);
  else {
    await withServer(project, command, async (url) => {
      const listBuys = async (credential?: string) => {
        const client = await mcpClient(url, credential);
        return client
          .callTool({ name: 'get_media_buys', arguments: {} })
          .finally(() => client.close());
      };
      assert.notEqual((await listBuys(key)).isError, true);
      await assert.rejects(listBuys(), /401|unauthorized|AUTH/i);
    });
  }
  assert.ok(existsSync(database), `\`${command}\` did not use the database in .env.`);
  writeFileSync(file, before);
}
