import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { strictestOptions } from '../../../scripts/type-errors.js';
import { project, typeErrors } from '../../support/project.js';
import { repoRoot } from '../../support/tree.js';
import { object, pottery, text } from './support.js';

test('the client and its tools compile, and mistakes do not', async () => {
  const files = {
    'multipart/form-data': { schema: object({ photo: { ...text, format: 'binary' } }) },
  };
  const upload = {
    requestBody: { content: files },
    responses: { 200: { content: { 'image/png': {} } } },
  };
  const paths = { ...pottery.paths, '/photos': { put: upload } };
  const user = project(
    { 'api.json': { ...pottery, paths } },
    { tools: ['get_pot', 'pots/create'] },
  );
  user.write({
    'use.ts': `import { createClient, isApiError } from './generated/client.js';
      const api = createClient({ url: '/api' });
      export const id: number = (await api.potsCreate({ body: { glaze: '', secret: '' } })).id;
      export const photo: Blob = await api.putPhotos({ body: { photo: new Blob([]) } });
      export const field = (error: unknown): string => isApiError(error, 'potsCreate') ? error.body.field : '';
      // @ts-expect-error
      await api.getPot({ path: { id: 'a' }, query: { dept: 1 } });
      // @ts-expect-error
      await api.getPot();`,
  });
  assert.is((await user.generate()).warnings, '');
  assert.equal(Object.keys(user.tree('handlers')), ['get-pot.ts', 'pots-create.ts']);
  assert.is(typeErrors(user.root), '');

  const alone = project({ 'api.json': { ...pottery, paths } });
  await alone.generate();
  assert.not.match(Object.values(alone.tree('generated')).join(''), /from '[^.]/);
  const inBrowser = { ...strictestOptions, types: [], lib: ['es2022', 'dom'] };
  assert.is(typeErrors(join(alone.root, 'generated'), repoRoot, inBrowser), '');
});

test('a tool drops a body that the document does not list, and blames a bad path on its caller', async () => {
  const user = project({ 'api.json': pottery }, { tools: ['delete_pots_by_id'] });
  await user.generate();
  assert.is(typeErrors(user.root), '');
  const generated = (name) => import(join(user.root, 'generated', name));
  const upstream = createServer((_, reply) => reply.end('deleted')).listen(0, '127.0.0.1');
  await once(upstream, 'listening');
  process.env.API_URL = `http://127.0.0.1:${upstream.address().port}`;
  const env = { PORT: '0', LOG_LEVEL: 'silent' };
  const server = (await generated('server.ts')).createServer({ mode: 'dev', env });
  const client = new Client({ name: 'test', version: '1' });
  const remove = (id) =>
    client.callTool({ name: 'delete_pots_by_id', arguments: { path: { id } } });
  try {
    const { url } = await server.listen();
    await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url)));
    assert.is((await remove('a')).content[0].text, 'null');
    assert.match((await remove('')).content[0].text, /^INVALID_REQUEST: .*path\.id is missing/);
  } finally {
    delete process.env.API_URL;
    await client.close();
    await server.close();
    upstream.close();
  }
});

test.run();
