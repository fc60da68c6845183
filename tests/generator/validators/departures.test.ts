import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { validatorOf } from './support.js';

const departures = [
  ['a decimal multiple', { multipleOf: 0.05 }, 4.35, true],
  ['an inherited name is not present', { required: ['toString'] }, {}, false],
  ['an empty array contains nothing', { items: { contains: { const: 1 } } }, [[1], []], false],
  [
    '`contains` beside a tuple',
    { prefixItems: [{ type: 'string' }], contains: { const: 1 } },
    [],
    false,
  ],
  [
    '`contains` evaluates only its matches',
    { contains: { const: 1 }, unevaluatedItems: false },
    [1, 2],
    false,
  ],
  [
    'a lone `if` evaluates',
    { if: { properties: { a: { const: 1 } } }, unevaluatedProperties: false },
    { a: 1 },
    true,
  ],
  ['a port is digits', { format: 'uri' }, 'https://example:com', false],
  ['a path may be empty', { format: 'uri' }, 'https:', true],
  ['a mail domain may have one label', { format: 'email' }, 'root@localhost', true],
  ['a local part may be quoted', { format: 'email' }, '"a b"@example.com', true],
  ['an offset has a colon', { format: 'date-time' }, '2030-01-31T09:00:00+0100', false],
  ['a date and a time are joined by T', { format: 'date-time' }, '2030-01-31 09:00:00Z', false],
  ['a host name has no final dot', { format: 'hostname' }, 'example.com.', false],
  [
    'a UUID has no URN prefix',
    { format: 'uuid' },
    'urn:uuid:00000000-0000-0000-0000-000000000000',
    false,
  ],
];

for (const [rule, schema, value, valid] of departures) {
  test(`follows the standard where Ajv does not: ${JSON.stringify(rule)}`, () => {
    assert.is(validatorOf(schema).is(value), valid);
    const ajv = addFormats(new Ajv2020({ strict: false, meta: false, validateSchema: false }));
    assert.is(ajv.validate(schema, value), !valid);
  });
}

test.run();
