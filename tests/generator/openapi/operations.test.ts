import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { project } from '../../support/project.js';
import { cli } from '../../support/tree.js';
import { api, integer, json, load, object, pottery, text } from './support.js';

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

test.run();
