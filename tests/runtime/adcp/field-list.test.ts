import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { noteUndeclared } from '../../../runtime/adcp/protocol/passed-over.js';
import { refuseUnsupported, unsupportedFields } from '../../../runtime/index.js';

const list = {
  name: 'honoured',
  note: 'ignored',
  rush: 'unsupportedIfTrue',
  pacing: 'unsupported',
  items: { id: 'honoured', cap: 'unsupported' },
};

test('names each unsupported field that is present, at any depth', () => {
  const value = {
    name: 'a',
    note: 'b',
    rush: false,
    pacing: false,
    items: [{ id: 1 }, { cap: 0 }],
  };
  assert.equal(unsupportedFields(value, list), ['pacing', 'items[1].cap']);
  assert.equal(unsupportedFields({ rush: true }, list, 'orders[0].'), ['orders[0].rush']);
});

test('a declared field that the list lacks is refused, and an undeclared one never', () => {
  const items = { items: { plain: 'id cap tier' } };
  const declared = () => ({ plain: 'name fresh', nested: { items } });
  const sent = JSON.parse('{"other":1,"constructor":{"name":1},"__proto__":{},"items":[{"x":1}]}');
  noteUndeclared(declared, sent);
  refuseUnsupported(sent, list);

  const newer = { fresh: 1, other: 1, items: [{ id: 1, tier: 2 }] };
  noteUndeclared(declared, newer);
  assert.throws(
    () => refuseUnsupported(newer, list),
    ({ code, options }) => {
      assert.equal([code, options.field], ['UNSUPPORTED_FEATURE', 'fresh']);
      assert.equal(
        options.issues.map(({ pointer }) => pointer),
        ['/fresh', '/items/0/tier'],
      );
      return true;
    },
  );
});

test.run();
