import { dump } from 'js-yaml';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { changesBetween } from '../diff/support.js';
import { cli, tempFolder, writeTree } from '../../support/tree.js';
import { api, object, pottery, text } from './support.js';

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
    (paths) => (getPot(paths).parameters[0].style = 'deepObject'),
    'operation-changed request  true',
  ],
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
