// The REST client and its tools against a real server, and output that runs with nothing installed.
// `--full` adds GitHub's API (750 MB of packages), and a real install that is then pruned.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { buildSync } from 'esbuild';
import { configFile, loadConfig } from '../../generator/config.js';
import { generate } from '../../generator/generate.js';
import type { Server, ServerOptions } from '../../runtime/index.js';
import { repoRoot } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { typeErrors } from '../type-errors.js';
import { check, reportChecks } from './check.js';
import { checkGithubDiff, checkGithubTypes } from './openapi/github.js';
import { key, startApi, styleCases, values } from './openapi/server.js';
import { pack, snapshot } from './scaffold/install.js';
import { run } from './scaffold/shell.js';

type Methods = Record<string, (request?: object) => Promise<unknown>>;

let strayCalls = 0;
const elsewhere = createServer((_, reply) => reply.end(String(++strayCalls))).listen(
  0,
  '127.0.0.1',
);
await once(elsewhere, 'listening');
const api = await startApi(`http://127.0.0.1:${(elsewhere.address() as AddressInfo).port}/`);
const document = await (await fetch(`${api.url}/openapi.json`)).text();

function projectOf(schema: string, settings: object = {}): string {
  const root = tempFolder();
  writeFileSync(join(root, 'package.json'), '{ "type": "module" }\n');
  writeFileSync(join(root, 'api.json'), schema);
  writeFileSync(join(root, configFile), JSON.stringify({ schemas: 'api.json', ...settings }));
  return root;
}

const root = projectOf(document, { tools: ['putOrderJson'] });
assert.deepEqual((await generate(loadConfig(root))).warnings, []);
const load = (path: string): Promise<unknown> =>
  import(pathToFileURL(join(root, 'generated', path)).href);
const { createClient } = (await load('client.ts')) as {
  createClient: (options: object) => Methods;
};
const call = (name: string, request?: object) =>
  createClient({ url: api.url, token: key })[name]!(request);

await check('the output compiles', async () => assert.equal(typeErrors(root), ''));

await check(`${styleCases.length} ways to write a parameter`, async () => {
  for (const { operationId, place, kind, text } of styleCases) {
    const group = { params: 'path', querystring: 'query' }[place] ?? place;
    assert.deepEqual(await call(operationId, { [group]: { color: values[kind] } }), { text });
  }
});

await check('JSON, form and multipart bodies, and a refusal', async () => {
  const id = '../moved?a=b#c %2F';
  for (const [name, tag] of Object.entries({
    Json: 'a&b=é',
    Form: 'a&b=é',
    Files: new Blob(['a&b=é']),
  })) {
    const reply = await call(`putOrder${name}`, { path: { id }, body: { units: 2, tags: [tag] } });
    assert.deepEqual(reply, { id, units: 2, tags: ['a&b=é'] });
  }
  const body = { message: 'body/units must be >= 1' };
  await assert.rejects(call('putOrderJson', { path: { id }, body: { units: 0 } }), {
    status: 400,
    body,
  });
  await assert.rejects(call('putOrderJson', { path: { id: '..' } }), /cannot be "\.\."/);
});

await check('the key follows no redirect', async () => {
  await assert.rejects(call('getMoved'), { status: 307 });
  assert.equal(strayCalls, 0);
});

await check('the official MCP client reaches the API through a tool', async () => {
  const made = (await load('server.ts')) as { createServer: (options: ServerOptions) => Server };
  const server = made.createServer({ mode: 'dev', env: { PORT: '0', LOG_LEVEL: 'silent' } });
  const client = new Client({ name: 'openapi-check', version: '1' });
  Object.assign(process.env, { API_URL: api.url, API_TOKEN: key });
  try {
    await client.connect(
      new StreamableHTTPClientTransport(new URL('/mcp', (await server.listen()).url)),
    );
    assert.deepEqual(
      (await client.listTools()).tools.map(({ name }) => name),
      ['putOrderJson'],
    );
    const put = () =>
      client.callTool({
        name: 'putOrderJson',
        arguments: { path: { id: 'a' }, body: { units: 3 } },
      });
    assert.deepEqual((await put()).structuredContent, { id: 'a', units: 3 });
    process.env['API_TOKEN'] = 'wrong';
    assert.match(JSON.stringify(await put()), /putOrderJson got HTTP 401/);
  } finally {
    await client.close();
    await server.close();
  }
});

/** Compiles a project's output to CommonJS, and has it call the API and check the reply. */
async function runAsCommonJs(folder: string, prepare = async () => {}): Promise<void> {
  const tsc = join(repoRoot, 'node_modules/typescript/bin/tsc');
  const files = ['generated/client.ts', 'generated/validators/operations.ts'];
  await run(
    folder,
    'node',
    tsc,
    ...'--strict --module nodenext --target es2022 --outDir out'.split(' '),
    ...files,
  );
  await prepare();
  const program = `const { isPutOrderJsonResponse: is } = require('./out/validators/operations.js');
    require('./out/client.js').createClient({ url: '${api.url}', token: '${key}' })
      .putOrderJson({ path: { id: 'a' }, body: { units: 1 } }).then((it) => console.log(is(it), is({})));`;
  assert.match(
    await run(folder, 'node --no-experimental-require-module -e', program),
    /true.* .*false/,
  );
}

await check('the client and validators run as CommonJS, with no package', async () => {
  const folder = projectOf(document);
  writeFileSync(join(folder, 'package.json'), '{}');
  await generate(loadConfig(folder));
  await runAsCommonJs(folder);
});

await check('the size of a validator of seven fields', async () => {
  const string = (format?: string) => ({ type: 'string', format });
  for (const hasFormats of [false, true]) {
    const [id, email, created] = ['uuid', 'email', 'date-time'].map((it) =>
      string(hasFormats ? it : undefined),
    );
    const [name, age] = [
      { ...string(), minLength: 1, maxLength: 80 },
      { type: 'integer', minimum: 0 },
    ];
    const properties = {
      id,
      name,
      email,
      age,
      role: { enum: ['admin', 'user'] },
      tags: { type: 'array', items: string() },
      created,
    };
    const folder = projectOf(
      JSON.stringify({
        type: 'object',
        properties,
        required: ['id', 'name', 'email'],
        additionalProperties: false,
      }),
    );
    await generate(loadConfig(folder));
    for (const entry of ['isApi', 'validateApi']) {
      const stdin = {
        contents: `export { ${entry} } from './generated/validators/api.js'`,
        resolveDir: folder,
      };
      const [bundle] = buildSync({
        stdin,
        bundle: true,
        minify: true,
        format: 'esm',
        write: false,
      }).outputFiles;
      const bytes = gzipSync(bundle!.contents, { level: 9 }).length;
      console.log(`${entry}, ${hasFormats ? 'three' : 'no'} formats: ${bytes} bytes`);
      // The messages for three formats do not fit in the 3.3 kB that Ajv's validator takes.
      assert.ok(bytes <= (hasFormats && entry === 'validateApi' ? 4200 : 3300));
    }
  }
});

if (process.argv.includes('--full')) {
  await check('a dev dependency can be pruned', async () => {
    const folder = projectOf(document);
    writeFileSync(join(folder, 'package.json'), '{}');
    await run(
      folder,
      'npm install --save-dev',
      await pack(await snapshot(tempFolder()), join(tempFolder(), 'packed')),
    );
    await run(folder, 'npx adcp-codegen generate');
    await runAsCommonJs(folder, async () => {
      await run(folder, 'npm prune --omit=dev');
      assert.equal(
        (await run(folder, 'npm ls --all --omit=dev --parseable')).trim().split('\n').length,
        1,
      );
      await assert.rejects(run(folder, 'node -e', "require('adcp-codegen/package.json')"));
    });
  });
  await check(
    "GitHub's API has a type for every JSON body and reply, and compiles",
    checkGithubTypes,
  );
  await check("diff lists the operations that GitHub's API lost", checkGithubDiff);
}

await api.close();
elsewhere.close();
reportChecks();
