import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadConfig } from '../../../generator/config.js';
import { readPayloads } from '../../../generator/validate/payloads.js';
import { loadNamedSchema } from '../../../generator/validate/schema.js';
import { project, shop } from '../../support/project.js';
import { cli } from '../../support/tree.js';

const { root, write } = project(shop);
write({
  'good.json': '\ufeff{ "items": [] }\r\n',
  'bad.json': '{\r\n  "items": [\r\n    { "sku": 1, "skew\\n": 2 }\r\n  ]\r\n}',
  'log.jsonl': '{"items":[]}\n\n{"items":[],}\n{"itmes":[]}\n',
});
const validate = (args, input) => cli(['validate', ...args], { cwd: root, input });

test('gives the place of each issue and undeclared field, and exits 1', () => {
  const { status, stdout } = validate(['list_items.response', 'good.json', 'bad.json']);
  assert.equal(stdout.split('\n'), [
    'bad.json:3:7: error: must be a string, not a number (at #/items/0/sku)',
    'bad.json:3:17: warning: `skew\\u000a` is not in the spec (at #/items/0/skew\\u000a)',
    'list-items-response.json: 1 valid, 1 invalid, 1 undeclared field.',
    '',
  ]);
  assert.is(status, 1);
});

test('reads JSON Lines from standard input; an undeclared field alone exits 0', () => {
  const { status, stdout } = validate(['core/item.json'], '{"sku":""}\n{"sku":"","size":1}');
  assert.match(stdout, /^<stdin>:2:11: warning: `size` is not in the spec.*\n.*2 valid, 0 invalid/);
  assert.is(status, 0);
});

test('a cut-off line is placed alike with LF and CRLF', () => {
  for (const end of ['\n', '\r\n']) {
    const bytes = Buffer.from(['{}', '{}', '{"a":', ''].join(end));
    assert.match([...readPayloads(bytes, 'x.jsonl')].at(-1).message, /^x.jsonl:3:6: /);
  }
});

test('goes on past what it cannot read, and exits 2', () => {
  const { status, stdout, stderr } = validate([
    'list_items.response',
    'absent.json',
    'log.jsonl',
    '--json',
  ]);
  const { issues, undeclared, checked, valid } = JSON.parse(stdout);
  const message = '`itmes` is not in the spec; `items` is required';
  assert.equal(issues, [
    { file: 'log.jsonl', line: 4, column: 1, pointer: '/items', keyword: 'required', message },
  ]);
  assert.equal([undeclared[0].likely, checked, valid, status], ['items', 2, false, 2]);
  assert.match(
    stderr,
    /^absent.json: error: Cannot read.*\nlog.jsonl:3:12: error: .*trailing comma/,
  );
});

test('finds a schema by any of its names, and suggests the nearest', () => {
  const find = (name) => loadNamedSchema(name, loadConfig(root)).path;
  for (const name of [
    'core/item.json',
    'core/item',
    './core/item.json',
    `${root}/spec/core/item.json`,
  ]) {
    assert.is(find(name), 'core/item.json');
  }
  assert.throws(() => find('list_item.request'), /Did you mean "list_items.request"/);
  assert.throws(() => find('item.json'), /Did you mean "core\/item.json"/);
  assert.throws(() => find('ping'), /Write ping.request or ping.response/);
});

test('tells JSON from JSON Lines, and refuses an empty file', () => {
  const read = (text) =>
    [...readPayloads(Buffer.from(text), 'in')].map((each) => each.message ?? each.value);
  assert.equal(read('\n[1,\n2]\n'), [[1, 2]]);
  assert.equal(read('\ufeff1\r\n\r\n"a"'), [1, 'a']);
  assert.match(read(' \n')[0], 'in:1:1: error: This file is empty');
});

test.run();
