import { join } from 'node:path';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { commentText, literal } from '../../generator/emit/source.js';
import { moduleNames } from '../../generator/model/names.js';
import { object, project, typeErrors } from '../support/project.js';
import { runInNewContext } from 'node:vm';

const escape = 'globalThis.escaped = true;';
const pieces = [
  [`*/ ${escape} /*`, `'); ${escape} ('`, `"); ${escape} ("`, '`${(globalThis.escaped = true)}`'],
  [`\n${escape}`, `\u2028${escape}`, `\r${escape}`, '\\', '{{imports}}', '$&', '\0', '\ud800'],
  ['__proto__', 'constructor', '// @ts-nocheck', '..', '#?%', 'é', '茶', '🦉', '1', ' ', 'class'],
].flat();
const hostile = fc
  .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 })
  .map((p) => p.join(''));

test('a literal evaluates to the value that it was made from', () => {
  const values = fc.oneof(fc.jsonValue(), fc.dictionary(hostile, hostile));
  const property = fc.property(values, hostile, (value, comment) => {
    const code = `/* ${commentText(comment)} */ JSON.stringify(${literal(value)})`;
    return runInNewContext(code) === JSON.stringify(value);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('no file name leaves the output folder or shares a file with another', () => {
  const segment = fc.oneof(
    hostile,
    fc.constantFrom('a', 'A', 'a b', 'a-b', 'con', 'a.d', '..\\..'),
  );
  const path = fc.array(segment, { minLength: 1, maxLength: 2 }).map((p) => `${p.join('/')}.json`);
  const property = fc.property(fc.uniqueArray(path), (paths) => {
    const modules = [...moduleNames(paths).values()];
    assert.is(new Set(modules.map((name) => name.toLowerCase())).size, paths.length);
    for (const name of modules) assert.not.match(name, /(^|\/)\.*(\/|$)|[\\:'"#?%\s]|\.d$/);
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

test("a schema's text stays text in every generated file", async () => {
  const texts = [...pieces, ...fc.sample(hostile, { seed: 3, numRuns: 15 })];
  const schemas = {};
  const tools = {};
  for (const [at, text] of texts.entries()) {
    const notes = { title: text, description: text, default: text };
    const pattern = text.toWellFormed().replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&');
    const name = `x${text.toWellFormed().replaceAll(/[/\0]/g, '').slice(0, 60)}${at}.json`;
    const fields = Object.fromEntries([[text, { ...notes, enum: [text, 'other'], pattern }]]);
    schemas[name] = { ...notes, ...object(fields), $defs: Object.fromEntries([[text, notes]]) };
    tools[`t${at}`] = { description: text, request_schema: name, response_schema: name };
  }
  for (const name of ['class', 'create_server', 'spec', 'options', 'input_schema', '2go']) {
    tools[name] = tools.t0;
  }
  const seller = project({ ...schemas, 'manifest.json': { tools } });
  await seller.generate();
  assert.is(typeErrors(seller.root), '');

  const { createServer } = await import(join(seller.root, 'generated/server.ts'));
  const { createClient } = await import(join(seller.root, 'generated/client.ts'));
  const server = createServer({ mode: 'dev', env: { LOG_LEVEL: 'silent' } });
  const client = createClient({ server });
  for (const [at, text] of texts.entries()) {
    const value = Object.fromEntries([[text, text.toWellFormed() === text ? text : undefined]]);
    if (value[text] === undefined) continue;
    assert.is(JSON.stringify(await client[`t${at}`](value)), JSON.stringify(value));
  }
  await server.close();
  assert.is(globalThis.escaped, undefined);
});

test.run();
