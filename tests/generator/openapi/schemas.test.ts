import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { api, integer, json, load, object, pottery, ref, text } from './support.js';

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

test.run();
