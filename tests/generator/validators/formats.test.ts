import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { formatNames } from '../../../runtime/validation/format-names.js';
import { validatorOf } from './support.js';

/** For each format: valid texts, then invalid ones. */
const samples = {
  byte: [
    ['', 'b2s=', 'b2s-_w==', 'b2sh\r\nb2s='],
    ['b2s', 'b2=s', 'not base64!!'],
  ],
  date: [
    ['2028-02-29', '2000-02-29', '2030-12-31'],
    ['2100-02-29', '2030-04-31', '2030-1-01', '2030-00-10'],
  ],
  'date-time': [
    ['2030-01-31t09:00:00.5z', '2030-06-30T18:59:60-05:00'],
    ['2030-01-31T09:00:00', '2030-01-31T09:00:00.Z', '2030-01-31T09:00:60Z'],
  ],
  time: [
    ['00:00:00Z', '00:59:60+01:00'],
    ['24:00:00Z', '09:00Z', '09:00:00+24:00'],
  ],
  duration: [
    ['P3W', 'P1Y2M', 'PT5M1S'],
    ['P', 'P1DT', 'P1W1D', 'PT1.5S'],
  ],
  email: [
    ['a.b+c@example.com', 'a@[IPv6:::1]'],
    ['a..b@example.com', 'a@-example.com', 'example.com'],
  ],
  hostname: [
    ['a-1.example', 'xn--bcher-kva.example'],
    ['a_b', 'a-.example', 'xn--a.example', 'a'.repeat(64)],
  ],
  ipv4: [['203.0.113.0'], ['203.0.113', '203.0.113.01', '203.0.113.256', '203.0.113.1.']],
  ipv6: [
    ['::', '2001:db8::203.0.113.1'],
    [':::', '1:2:3:4:5:6:7::8', '203.0.113.1'],
  ],
  uri: [
    ['https://u:p@[2001:db8::1]:80/a%20b?c#d', 'urn:a:b'],
    ['/a', 'https://example.com/a b', 'https://example.com/#a#b', 'https://é.example'],
  ],
  'uri-reference': [
    ['', '../a?b'],
    [':a', '%'],
  ],
  iri: [['https://é.example/ü?\ue000'], ['é', 'https://example.com/\ue000']],
  'iri-reference': [['é#ü'], ['é\\']],
  'uri-template': [['https://example.com/{a}{?b,c*}'], ['{a', '{a b}', '{a:0}']],
  uuid: [['0A1b2c3d-0000-4000-8000-000000000000'], ['0a1b2c3d000040008000000000000000']],
  'json-pointer': [
    ['', '/a~0~1/'],
    ['a', '/~'],
  ],
  'relative-json-pointer': [
    ['0', '1/a', '2#'],
    ['', '01', '/a', '1#a'],
  ],
  regex: [['^\\p{L}+$'], ['(', '\\a']],
};

for (const format of formatNames) {
  test(`asserts ${format}`, () => {
    const [valid, invalid] = samples[format];
    const validator = validatorOf({ format });
    assert.equal(
      [...valid, ...invalid].filter((text) => validator.is(text)),
      valid,
    );
    assert.ok(validatorOf({ format }, { formats: 'annotate' }).is(invalid[0]));
  });
}

test.run();
