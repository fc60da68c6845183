import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compileValidator } from '../../../generator/emit/validators/in-process.js';
import { loadModelFromFiles } from '../../../generator/load/index.js';
import { strictestOptions } from '../../../scripts/type-errors.js';
import { project, typeErrors } from '../../support/project.js';
import { cli, repoRoot } from '../../support/tree.js';
import { api, integer, json, object, pottery, ref, text } from './support.js';

function load(files, options) {
  const { model, warnings } = loadModelFromFiles(files, options);
  const named = model.documents.flatMap((document) => document.named);
  const is = (name, value) => compileValidator(named.find((it) => it.name === name)).is(value);
  return { model, is, warnings: warnings.map(({ message }) => message).join('\n') };
}

test('a field is required only in its own direction', () => {
  const { is } = load({ 'api.json': pottery });
  const [sent, got] = [
    { glaze: 'ash', secret: 's' },
    { id: 1, glaze: 'ash' },
  ];
  assert.ok(is('PotsCreateRequest', { body: { ...sent, lid: sent } }));
  assert.not(is('PotsCreateRequest', { body: got }));
  assert.ok(is('GetPotResponse', { ...got, lid: got }));
  assert.not(is('GetPotResponse', sent));
  assert.not(is('Pot', got));
});

test('a field that one member of allOf marks is freed in the others', () => {
  const schemas = {
    Base: object({ id: integer }, ['id']),
    Pot: { allOf: [ref('Base'), object({ id: { readOnly: true } }), { required: ['id', 'size'] }] },
  };
  const post = (name) => ({ post: { operationId: name, requestBody: json(ref(name)) } });
  const { is } = load({ 'api.json': api({ '/a': post('Pot'), '/b': post('Base') }, schemas) });
  assert.ok(is('PotRequest', { body: { size: 1 } }));
  assert.not(is('PotRequest', { body: {} }));
  assert.not(is('BaseRequest', { body: {} }));
});

test('a mark is seen through nullable', () => {
  const id = { ...integer, readOnly: true };
  const orNull = (name) => ({ allOf: [ref(name)], nullable: true });
  const bodies = [
    object({ id: orNull('Id') }, ['id']),
    object({ id: { anyOf: [id, { type: 'null' }] } }, ['id']),
    { allOf: [orNull('Base'), { required: ['id'] }] },
  ];
  for (const body of bodies) {
    const post = { requestBody: json(body), responses: { 200: json(body) } };
    const { is } = load({ 'api.json': api({ '/a': { post } }, { Id: id, Base: object({ id }) }) });
    assert.equal([is('PostARequest', { body: {} }), is('PostAResponse', {})], [true, false]);
  }
});

test("a discriminator's field may be a number or a boolean", () => {
  for (const [type, a, b] of [
    ['integer', 1, 2],
    ['boolean', true, false],
    ['string', '1', '2'],
  ]) {
    const discriminator = { propertyName: 'kind', mapping: { [a]: 'Kiln', [b]: 'Wheel' } };
    const schemas = {
      Gear: { oneOf: [ref('Kiln'), ref('Wheel')], discriminator },
      Kiln: object({ kind: { type } }, ['celsius']),
      Wheel: object({ kind: { type } }),
    };
    const { is } = load({ 'api.json': api({}, schemas) });
    assert.equal([is('Gear', { kind: a }), is('Gear', { kind: b })], [false, true]);
  }
});

test('a field that is misspelt, or from the other version, is named', () => {
  const parameters = [
    { name: 'n', in: 'query', ...integer },
    { name: 'b', in: 'body', schema: text },
  ];
  const responses = { 200: { schema: text }, 201: { content: { 'application/json': text } } };
  const paths = {
    '/a': { POST: {}, put: { parameters, responses, requestbody: {}, 'x-own': 1 } },
    '/b': { $ref: '#/paths/~1a', get: {} },
  };
  const { warnings } = load({ 'api.json': api(paths) });
  for (const cause of [
    '"POST" is not a field of a path',
    'Did you mean "requestBody"?',
    '"type" is not a field of an OpenAPI 3 parameter',
    '"schema" is not a field of an OpenAPI 3 body',
    '"type" is not a field of a media type',
    'takes a body as "requestBody"',
    'beside a path\'s "$ref"',
  ]) {
    assert.match(warnings, cause);
  }
  assert.not.match(warnings, 'x-own');
});

test("Swagger's host and base path are joined by one slash", () => {
  for (const [host, basePath] of [
    ['a.example', 'v1'],
    ['https://a.example/', '/v1'],
  ]) {
    const document = { swagger: '2.0', host, basePath, paths: { '/a': { get: {} } } };
    assert.is(load({ 'api.json': document }).model.api.url, 'https://a.example/v1');
  }
});

test('a request has only the parts of its operation', () => {
  const { is } = load({ 'api.json': pottery });
  assert.ok(is('GetPotRequest', { path: { id: 'a' } }));
  for (const more of [
    { query: { dept: 1 } },
    { query: { depth: '1' } },
    { headers: { 'x-admin': '1' } },
    { body: {} },
  ]) {
    assert.not(is('GetPotRequest', { path: { id: 'a' }, ...more }), JSON.stringify(more));
  }
  assert.ok(is('DeletePotsByIdResponse', null));
  assert.ok(is('GetPotError', { status: 404, body: {} }));
  assert.not(is('GetPotError', { status: 500, body: {} }));
});

test('validate takes an operation', () => {
  const { root } = project({ 'api.json': pottery });
  const { status, stdout } = cli(['validate', 'getPot.request'], {
    cwd: root,
    input: '{"path":{}}',
  });
  assert.match(stdout, '`id` is required');
  assert.is(status, 1);
});

test('Swagger 2.0 gives the same parts', () => {
  const list = { type: 'array', items: text };
  const parameters = [
    { name: 'tags', in: 'query', required: true, collectionFormat: 'pipes', ...list },
    { name: 'ids', in: 'query', ...list },
    { name: 'photo', in: 'formData', type: 'file' },
  ];
  const schema = { $ref: '#/definitions/Pot' };
  const { model, is, warnings } = load({
    'api.json': {
      swagger: '2.0',
      host: 'kiln.example',
      basePath: '/v2',
      securityDefinitions: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } },
      definitions: { Pot: object({ glaze: { ...text, example: 'ash' } }, ['glaze']) },
      paths: {
        '/pots': {
          put: { parameters, responses: { 200: { schema } } },
          post: { parameters: [{ name: 'pot', in: 'body', required: true, schema }] },
        },
      },
    },
  });
  assert.is(warnings, '');
  assert.is(model.api.url, 'https://kiln.example/v2');
  assert.equal(model.api.operations[0].endpoint, {
    method: 'PUT',
    path: '/pots',
    styles: { query: { tags: { style: 'pipeDelimited' }, ids: { style: 'form' } } },
    sends: 'multipart/form-data',
    accepts: 'application/json',
    key: { in: 'headers', name: 'X-Key' },
  });
  assert.not(is('PutPotsRequest', { query: { ids: [] } }));
  assert.ok(is('PostPotsRequest', { body: { glaze: 'ash' } }));
  assert.not(is('PutPotsResponse', {}));
});

test('two APIs on different servers give the client no default', () => {
  const on = (url) => api({ [`/${url.length}`]: { get: {} } }, {}, { servers: [{ url }] });
  const urlOf = (second) =>
    load({ 'a.json': on('https://a.example'), 'b.json': on(second) }).model.api.url;
  assert.equal(
    [urlOf('https://a.example'), urlOf('https://other.example')],
    ['https://a.example', undefined],
  );
});

test("a server's variable may be a number, and a spreadsheet is a file", () => {
  const servers = [{ url: 'https://a.example:{port}', variables: { port: { default: 8443 } } }];
  const content = { 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet': {} };
  const paths = { '/a': { put: { requestBody: { content } } } };
  const { model, warnings } = load({ 'api.json': api(paths, {}, { servers }) });
  assert.equal([model.api.url, warnings], ['https://a.example:8443', '']);
});

test('a parameter that repeats the key is not asked of the caller', () => {
  const components = { securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } } };
  const get = (place) => ({ get: { parameters: [{ name: 'x-key', in: place, required: true }] } });
  const paths = { '/a': get('header'), '/b': get('query') };
  const { is } = load({ 'api.json': api(paths, {}, { components }) });
  assert.equal([is('GetARequest', {}), is('GetBRequest', {})], [true, false]);
});

test('paths, parameters and schemas may lie in other files', () => {
  const { model, is } = load({
    'api.json': api({ '/pots': { $ref: 'paths/pots.json' } }),
    'paths/pots.json': {
      get: {
        parameters: [{ $ref: '../shared.json#/limit' }],
        responses: { 200: json({ $ref: '../pot.json' }) },
      },
    },
    'shared.json': { limit: { name: 'limit', in: 'query', required: true, schema: integer } },
    'pot.json': object({ glaze: text }),
  });
  assert.equal(
    model.documents.map(({ path }) => path),
    ['operations.json', 'pot.json'],
  );
  assert.not(is('GetPotsRequest', { query: {} }));
  assert.not(is('GetPotsResponse', { glaze: 1 }));
});

test('an id that starts in capitals gives a plain name, and no two give the same', () => {
  const ids = ['PATCH_videos', 'DNSList', 'DnsList', 'S3Get', 'PING', 'THEN'];
  const paths = Object.fromEntries(
    ids.map((operationId, at) => [`/p${at}`, { get: { operationId } }]),
  );
  assert.equal(
    load({ 'api.json': api(paths) }).model.api.operations.map(({ name }) => name),
    ['patchVideos', 'dnsList', 'getP2', 's3Get', 'ping', 'getP5'],
  );
});

test('what is not supported is named, and the rest is generated', () => {
  const paths = {
    '/a': { get: { operationId: 'same', callbacks: { done: {} } }, trace: { responses: {} } },
    '/b/{id}': { get: { operationId: 'same', requestBody: json(text) } },
    '/c': {
      get: { parameters: [{ $ref: '#/nowhere' }] },
      put: { requestBody: json({ pattern: '(' }) },
    },
    '/d': { get: { responses: { 200: { content: { 'text/event-stream': {} } } } } },
  };
  const { model, warnings } = load({ 'api.json': api(paths, {}, { webhooks: { fired: {} } }) });
  assert.equal(
    model.api.operations.map(({ name }) => name),
    ['same', 'getBById', 'getD'],
  );
  const causes =
    'Webhooks,Callbacks,TRACE,is named Same,{id},body with GET,GET /c is left out,putC is left out,event-stream';
  for (const cause of causes.split(',')) assert.match(warnings, cause);
});

test('a parent with a discriminator stands for its children', () => {
  const child = (fields) => ({ allOf: [ref('Gear'), object(fields)] });
  const discriminator = { propertyName: 'kind', mapping: { kiln: 'Kiln' } };
  const { is } = load({
    'api.json': api(
      {},
      {
        Gear: { ...object({ kind: text }, ['kind']), discriminator },
        Kiln: child({ celsius: integer }),
        Wheel: child({ rpm: integer }),
      },
    ),
  });
  assert.ok(is('Gear', { kind: 'kiln', celsius: 900 }) && is('Gear', { kind: 'loom' }));
  assert.not(
    is('Gear', { kind: 'kiln', celsius: 'hot' }) || is('Gear', { kind: 'Wheel', rpm: '' }),
  );
});

test('arms that list their own tags keep them, and $recursiveRef stays in its component', () => {
  const { is } = load({
    'api.json': {
      ...api(
        {},
        {
          Filter: {
            $recursiveAnchor: true,
            ...object({ all: { items: { oneOf: [ref('Leaf'), { $recursiveRef: '#' }] } } }, [
              'all',
            ]),
          },
          Leaf: object({ kind: { enum: ['leaf', 'bud'] } }, ['kind']),
          Part: { anyOf: [ref('Leaf')], discriminator: { propertyName: 'kind' } },
        },
      ),
      openapi: '3.1.0',
    },
  });
  assert.ok(is('Filter', { all: [{ kind: 'leaf' }, { all: [] }] }) && is('Part', { kind: 'bud' }));
  assert.not(is('Filter', { all: [7] }));
});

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
