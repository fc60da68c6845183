import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseEnvFile } from '../../runtime/env/parse.js';

const read = (text) => Object.fromEntries(parseEnvFile(text, '.env'));
const clean = { ADCP_API_KEYS: 'a:k=,b:$x', DATABASE_URL: 'file:my data/a.db', EMPTY: '' };

test('a file reads the same however it was typed and saved', () => {
  const pick = fc.constantFrom;
  const line = ([name, value]) =>
    fc
      .tuple(
        pick('', '\n', '   \n', '\t\n', "# it's a note\n", '  #PORT=1\n'),
        pick('', '  ', 'export ', '\u00a0'),
        pick('=', ' = ', '= ', '\t='),
        pick('', '"', "'"),
        pick('', '  ', ' # a "note"'),
      )
      .map(([before, start, equals, quote, end]) => {
        return before + start + name + equals + quote + value + quote + end;
      });
  const lines = fc.tuple(...Object.entries(clean).map(line));
  fc.assert(
    fc.property(pick('', '\uFEFF'), lines, pick('', '\n'), pick('\n', '\r\n', '\r'), (...parts) => {
      const [mark, settings, end, newline] = parts;
      assert.equal(read((mark + settings.join('\n') + end).replaceAll('\n', newline)), clean);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('quotes keep a #, a line break and the other quote', () => {
  assert.equal(read(`A="p#ss"\nB='{"k": 1}'\nC="-----\nAB==\n-----"\nD="a\\nb"\nA='p#ss'`), {
    A: 'p#ss',
    B: '{"k": 1}',
    C: '-----\nAB==\n-----',
    D: 'a\nb',
  });
});

for (const [line, cause] of [
  ['ADCP_API_KEYS buyer:secret', 'Write NAME=value'],
  ['ADCP_API_KEYS: buyer:secret', 'Write NAME=value'],
  ['set ADCP_API_KEYS=buyer:secret', 'Write NAME=value'],
  ['ADCP_API_KEYS="buyer:secret', 'same straight quote'],
  ['ADCP_API_KEYS="buyer:secret\nDATABASE_URL=file:a.db"', 'same straight quote'],
  ['ADCP_API_KEYS=“buyer:secret”', 'same straight quote'],
  ['ADCP_API_KEYS="buyer:secret",other:key', 'same straight quote'],
  ['ADCP_API_KEYS=#secret', 'holds #'],
  ['DATABASE_URL=postgres://me:secret#1@db/ads', 'holds #'],
  ['PORT=', 'PORT has another value'],
  [Buffer.from('\uFEFFHOST=secret', 'utf16le').toString(), 'UTF-8'],
]) {
  test(`refuses ${JSON.stringify(line)} with its line, and without its value`, () => {
    assert.throws(
      () => read(`PORT=1\r\n\r\n${line}\r\n`),
      ({ message }) =>
        message.startsWith('.env:3: ') && message.includes(cause) && !message.includes('secret'),
    );
  });
}

test.run();
