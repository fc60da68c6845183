import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { checkOperationId } from '../../../runtime/adcp/protocol/operation-id.js';
import { withRecovery } from '../../../runtime/adcp/protocol/outcome.js';
import { releaseOf } from '../../../runtime/adcp/protocol/release-name.js';
import { WireSchema } from '../../../runtime/wire-schema.js';
import { object } from '../../support/project.js';
import { advertised, clientsOf, padding, toolOf } from './support.js';

const text = { type: 'string' };
const arm = (kind) => object({ kind: { const: kind }, [kind]: text });

test('what a guide calls unsupported is marked so, and still allowed', () => {
  const item = object(
    { a: object({ deep: text }), b: text, asset: { oneOf: ['x', 'y'].map(arm) } },
    [],
  );
  const guide = { unsupported: ['items.a', '*.asset.kind=y'], notes: { '*.b': 'Ours.' } };
  const tool = toolOf(object({ items: { type: 'array', items: item } }));
  const input = advertised({ ...tool, guide }, 'input');
  const { a, b, asset } = input.properties.items.items.properties;
  assert.equal([a, b.description], [{ type: 'object', description: 'Not supported.' }, 'Ours.']);
  assert.equal(
    asset.anyOf.map((each) => each.description),
    [undefined, 'Not supported.'],
  );
  assert.ok(clientsOf(input)({ items: [{ a: { deep: '' }, asset: { kind: 'y', y: '' } }] }));
});

test("across releases, a map and its variants stay, and one release's rule binds no other", () => {
  const request = (value, rules) => {
    const assets = { type: 'object', patternProperties: { '^\\w+$': value } };
    const item = { ...object({ assets, width: text, height: text }, []), ...rules, ...padding };
    return toolOf(object({ item })).inputSchema;
  };
  const newest = request(
    { oneOf: [{ oneOf: ['y', 'x'].map(arm) }, { type: 'array' }] },
    {
      dependentRequired: { width: ['height'] },
      anyOf: [{ required: ['assets'] }, { required: ['height'] }],
    },
  );
  const inputSchema = WireSchema.acrossReleases(newest, [request({ oneOf: [arm('x')] })]);
  const takes = clientsOf(advertised({ name: 'do', inputSchema }, 'input'));
  assert.ok(takes({ item: { width: '1' } }));
  assert.ok(takes({ item: { assets: { a: { kind: 'x', x: '' }, b: [] } } }));
  assert.not(takes({ item: { assets: { a: { kind: 'x' } } } }));
});

test('across releases, a form that gains null stays, and what only some demand is one arm', () => {
  const code = { ...text, pattern: '^[A-Z]+$' };
  const tags = { type: 'array', items: text };
  const [newest, older] = [
    object({ tags: { anyOf: [tags, { type: 'null' }] }, code, cost: text }, []),
    object({ tags, code: text, cost: text }, ['cost']),
  ].map((item) => toolOf(object({ item: { ...item, ...padding } })).inputSchema);
  const tool = { name: 'do', inputSchema: WireSchema.acrossReleases(newest, [older]) };
  const input = advertised(tool, 'input');
  const { properties, anyOf } = input.properties.item;
  assert.equal([anyOf[0].required, properties.code.anyOf[0]], [['cost'], code]);
  const takes = clientsOf(input);
  assert.ok(takes({ item: { tags: null } }) && takes({ item: { code: 'a', cost: '' } }));
  assert.not(takes({ item: { tags: [1] } }));

  const shown = advertised({ ...tool, guide: { examples: { '*.code': ['AB'] } } }, 'input');
  assert.equal(shown.properties.item.properties.code, { ...text, examples: ['AB'] });
});

test('from the final AdCP 3.2, a webhook needs its operation_id', () => {
  const check = (version, config) => () =>
    checkOperationId(
      { sent: { push_notification_config: config }, release: releaseOf({ version }) },
      {},
    );
  assert.throws(check('3.2.11', {}), ({ code }) => code === 'INVALID_REQUEST');
  for (const passes of [
    check('3.2.11', { operation_id: 'a' }),
    check('3.2.0-beta.5', {}),
    check('3.1.18', {}),
  ]) {
    assert.not.throws(passes);
  }
});

test("a handler's warnings gain their recovery", () => {
  const value = { products: [], errors: [{ code: 'A' }, { code: 'A', recovery: 'terminal' }] };
  const spec = { errorCodes: { A: 'transient' } };
  const { errors } = withRecovery({ ok: true, value }, spec, () => true).value;
  assert.equal(
    errors.map((each) => each.recovery),
    ['transient', 'terminal'],
  );
});

test.run();
