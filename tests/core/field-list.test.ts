import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { refuseUnsupported, unsupportedFields } from '../../runtime/index.js';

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

test('an undeclared field is not refused, whatever its name', () => {
  refuseUnsupported(JSON.parse('{"other":1,"constructor":{"name":1},"__proto__":{}}'), list);
  assert.throws(
    () => refuseUnsupported({ items: { cap: 1 } }, list),
    (error) => error.code === 'UNSUPPORTED_FEATURE' && error.options.field === 'items.cap',
  );
});

test.run();
