import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { draftTypes } from '../../generator/emit/types/index.js';
import { readPattern } from '../../generator/load/build/patterns.js';
import { parseData } from '../../generator/load/files/data-file.js';
import { loadModelFromFiles } from '../../generator/load/index.js';

test("other dialects' patterns are translated", () => {
  const cases = [
    ['^[\\p{L}\\_ ]+$', 'Zoë_B', '{}'],
    ['^[[:alpha:][:digit:]_-]+$', 'a1_-', 'a]'],
    ['^[^[:space:]]+[[:punct:]]$', 'a]', ' ]'],
    ['^\\pL\\p{Greek}\\x{e9}$', 'aλé', 'aaé'],
    ['^\\Qa.b\\E+$', 'a.bb', 'axb'],
    ['^[\\w-.]\\\\p\\_$', '-\\p_', '-p_'],
    ['^[a-z[\\]]+[^]$', '[a]\n', 'A.'],
  ];
  for (const [written, good, bad] of cases) {
    const { source, flags } = readPattern(written);
    assert.equal(
      [good, bad].map((text) => RegExp(source, flags).test(text)),
      [true, false],
      written,
    );
  }
});

test('a pattern whose meaning is not plain is refused', () => {
  const unclear = [
    '[[:^alpha:]]',
    '[[:alfa:]]',
    '[a-z&&[^e]]',
    '[a-z-[aeiou]]',
    '\\h+',
    'a{,3}',
    '[]a]',
    '\\p{Alnum}',
  ];
  for (const written of unclear) assert.type(readPattern(written), 'string', written);
});

test('like warnings beyond the twentieth are counted', () => {
  const allOf = Array.from({ length: 25 }, () => ({ format: 'kiln' }));
  const { warnings } = loadModelFromFiles({ 'a.json': { allOf } });
  assert.is(warnings.length, 20);
  assert.match(warnings.at(-1).message, 'The same holds in 5 more places.');
});

test('a qualified name is cut to the ending that tells it apart', () => {
  const namesOf = (path, root, keys) => {
    const definitions = Object.fromEntries(
      keys.map((key) => [key, key.includes('info') ? { $defs: { tag: {} } } : {}]),
    );
    const [document] = loadModelFromFiles({ [path]: { ...root, definitions } }).model.documents;
    return document.named.map(({ name }) => name).join(' ');
  };
  const kinds = ['core.v1.Event', 'core.v1.Service', 'events.v1.Event'].map(
    (it) => `io.k8s.api.${it}`,
  );
  assert.is(
    namesOf('swagger.json', { swagger: '2.0' }, [...kinds, 'checkout.session']),
    'CheckoutSession CoreV1Event Service EventsV1Event',
  );
  const urls = [
    'bindings/kafka/0.5.0/channel',
    'definitions/3.0.0/info',
    'bindings/ws/0.1.0/channel',
  ];
  assert.is(
    namesOf(
      '3.0.0.json',
      { title: 'AsyncAPI 3.0.0 schema.' },
      urls.map((it) => `http://asyncapi.com/${it}.json`),
    ),
    'AsyncAPI Kafka050Channel Ws010Channel Info InfoTag',
  );
});

test('a control character in a description is escaped', async () => {
  const { model } = loadModelFromFiles({ 'a.json': { type: 'string', description: 'a\0b\u001b' } });
  assert.match(await draftTypes(model.documents[0]).print(), 'a\\u0000b\\u001b');
});

test('what strays into JSON or YAML is named', () => {
  const faults = [
    ['a.json', '{ "minimum": NaN }', /1:14: .*JSON has no NaN/],
    ['a.json', '{ "minimum": -Infinity }', /JSON has no -Infinity/],
    ['a.json', '```json\n{}\n```', /1:1: .*Markdown fence/],
    ['a.json', '{\u00a0"a": 1 }', /1:2: .*U\+00A0/],
    ['a.yaml', '```yaml\ntype: object\n```', /1:1: .*Markdown fence/],
    ['a.yaml', 'type:\u00a0object\nrequired: []', /1:6: .*no-break/],
    ['a.yaml', 'properties:\n\u00a0\u00a0a: {}', /2:1: .*no-break/],
    ['a.yaml', 'properties:\n  a:\n \u00a0  type: string', /3:2: .*no-break/],
    ['a.yaml', '\u00a0\ntype: object', /1:1: .*no-break/],
  ];
  for (const [file, text, cause] of faults) assert.throws(() => parseData(text, file), cause, text);
  assert.equal(parseData('title: 5\u00a0kg', 'a.yaml'), { title: '5\u00a0kg' });
});

test.run();
