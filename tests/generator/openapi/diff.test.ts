import { dump } from 'js-yaml';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { changesBetween } from '../diff/support.js';
import { cli, tempFolder, writeTree } from '../../support/tree.js';
import { api, json, object, pottery, ref, text } from './support.js';

function edited(edit) {
  const copy = structuredClone(pottery);
  edit(copy.paths, copy.components.schemas.Pot);
  return copy;
}

const getPot = (paths) => paths['/pots/{id}'].get;

/** Each edit, and its changes as `kind direction path breaking`. */
const edits = {
  'an operation is removed': [(paths) => delete paths['/pots'], 'operation-removed request  true'],
  'a parameter is required': [
    (paths) => (getPot(paths).parameters[0].required = true),
    'made-required request query true',
    'made-required request query.depth true',
  ],
  "a reply's field is optional": [
    (_, pot) => (pot.required = ['glaze', 'secret']),
    'made-optional response id true',
  ],
  "a request's field is optional": [
    (_, pot) => (pot.required = ['id', 'glaze']),
    'made-optional request body.secret false',
  ],
  'a reply gains a required field': [
    (_, pot) => ((pot.properties.at = { ...text, readOnly: true }), pot.required.push('at')),
    'required-field-added response at false',
    'field-added request body.at false',
  ],
  "a refusal's field is optional": [
    (paths) =>
      (paths['/pots'].post.responses[422].content['application/json'].schema.required = []),
    'made-optional response field true',
  ],
  'a path parameter is renamed': [
    (paths) => {
      paths['/pots/{pot}'] = {
        get: getPot(paths),
        parameters: [{ name: 'pot', in: 'path', schema: text }],
      };
      delete paths['/pots/{id}'];
    },
    'operation-removed request  true',
    'operation-renamed request  false',
  ],
  'a parameter is written in another style': [
    (paths) => (paths['/pots/{id}'].parameters[0].style = 'matrix'),
    'operation-changed request  true',
    'operation-changed request  true',
  ],
  'a number has a style that only lists would show': [
    (paths) => Object.assign(getPot(paths).parameters[0], { explode: false, allowReserved: true }),
  ],
  "a header's case changes": [(paths) => (getPot(paths).parameters[1].name = 'X-Trace')],
  'only refusals are left': [
    (paths) => delete getPot(paths).responses[200],
    'operation-changed request  true',
  ],
};

for (const [name, [edit, ...expected]] of Object.entries(edits)) {
  test(name, () => {
    const changes = changesBetween({ 'a.json': pottery }, { 'b.json': edited(edit) });
    assert.equal(
      changes.map((it) => `${it.kind} ${it.direction} ${it.path} ${it.breaking}`),
      expected,
    );
    for (const { breaking, path, witnesses } of changes)
      if (breaking && path) assert.ok(witnesses[0]);
  });
}

/** Whether an operation breaks from one version to the next, and from the next back. */
function breaksBetween(...operations) {
  const securitySchemes = {
    token: { type: 'http', scheme: 'bearer' },
    oauth: { type: 'oauth2' },
    key: { type: 'apiKey', in: 'header', name: 'X-Key' },
  };
  const [a, b] = operations.map((post) => {
    return {
      'a.json': api({ '/a': { post } }, {}, { security: [], components: { securitySchemes } }),
    };
  });
  return [changesBetween(a, b), changesBetween(b, a)].map((all) => all.some((it) => it.breaking));
}

test('a key breaks callers if it is newly needed, or no longer taken', () => {
  const needs = (...security) => ({ security });
  const [token, oauth, key] = [{ token: [] }, { oauth: [] }, { key: [] }];
  assert.equal(breaksBetween({}, needs(token)), [true, false]);
  assert.equal(breaksBetween(needs(token, key), needs(token)), [true, false]);
  assert.equal(breaksBetween(needs(token), needs({ ...token, ...key })), [true, false]);
  assert.equal(breaksBetween(needs(token, key), needs(key, oauth)), [false, false]);
});

test('a scope breaks callers if it is newly needed', () => {
  const needs = (...oauth) => ({ security: [{ oauth }] });
  assert.equal(breaksBetween(needs('read'), needs('read', 'write')), [true, false]);
  assert.equal(breaksBetween(needs('read', 'write'), needs('write', 'read')), [false, false]);
});

test('a successful status breaks callers if it takes the place of another', () => {
  const gives = (...statuses) => ({
    responses: Object.fromEntries(statuses.map((status) => [status, { description: 'Done.' }])),
  });
  assert.equal(breaksBetween(gives(200), gives(201)), [true, true]);
  assert.equal(breaksBetween(gives(200), gives(200, 202)), [false, false]);
  assert.equal(breaksBetween(gives(200), gives('2XX')), [false, false]);
});

test('a media type breaks callers only if it is lost', () => {
  const body = (...types) => ({
    content: Object.fromEntries(types.map((type) => [type, { schema: object({}) }])),
  });
  const [data, form] = ['application/json', 'application/x-www-form-urlencoded'];
  const takes = (...types) => ({ requestBody: body(...types) });
  const gives = (...types) => ({ responses: { 200: body(...types) } });
  assert.equal(breaksBetween(takes(form, data), takes(form)), [true, false]);
  assert.equal(breaksBetween(takes(form, data), takes(data)), [true, false]);
  assert.equal(breaksBetween(gives(data, 'text/csv'), gives(data)), [true, false]);
  assert.equal(breaksBetween(gives('*/*'), gives(`${data}; charset=utf-8`)), [false, false]);
});

test('a list breaks callers if it is written another way', () => {
  const list = (explode) => ({
    parameters: [{ name: 'a', in: 'query', explode, schema: { type: 'array' } }],
  });
  assert.equal(breaksBetween(list(true), list(false)), [true, true]);
});

test('a schema that holds itself is the same in a file of another name', () => {
  const schemas = { Pot: object({ lid: ref('Pot') }), Jar: object({ size: text }) };
  const responses = { 200: json({ oneOf: [ref('Pot'), ref('Jar')] }) };
  const document = api({ '/a': { get: { responses } } }, schemas);
  assert.equal(changesBetween({ 'v1.json': document }, { 'v2.json': document }), []);
});

test('a lone schema is compared whatever its file is called', () => {
  const tree = (name, required) => ({ [name]: api({}, { Pot: object({ a: text }, required) }) });
  const changes = changesBetween(tree('v1.json', []), tree('v2.json', ['a']));
  assert.equal(
    changes.map(({ kind }) => kind),
    ['made-required'],
  );
});

test('two files of any name are compared', () => {
  const cwd = writeTree(tempFolder(), {
    'a/api.yaml': dump(pottery),
    'api.next': dump(edited((paths) => delete paths['/pots'])),
  });
  const { status, stdout } = cli(['diff', 'a/api.yaml', 'api.next', '--fail-on', 'breaking'], {
    cwd,
  });
  assert.match(
    stdout,
    'The operation potsCreate (POST /pots) is removed\n    breaks existing callers',
  );
  assert.is(status, 1);
});

test.run();
