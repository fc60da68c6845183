import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Carrier } from '../../runtime/bridges/carry.js';
import { isConstant } from '../../runtime/dispatch/frozen.js';

test('a frozen field of a fresh copy is carried once, and one that can change every time', () => {
  const carrier = new Carrier(() => undefined, isConstant);
  const card = { drop: ['later'] };
  const steps = { fields: { fixed: card, loose: card } };
  const [fixed, loose] = [Object.freeze({ id: 1, later: 2 }), { id: 1, later: 2 }];
  const first = carrier.carry({ fixed, loose }, steps);
  loose.id = 3;
  const second = carrier.carry({ fixed, loose }, steps);
  assert.is(first.fixed, second.fixed);
  assert.equal(second, { fixed: { id: 1 }, loose: { id: 3 } });
});

test('a frozen option is left out of a list, and kept where it stands alone', () => {
  const carrier = new Carrier(() => undefined, isConstant);
  const option = { demands: [{ isMet: () => false, gap: 'Option', isOption: true }] };
  const value = Object.freeze({ id: 1 });
  const steps = { fields: { all: { items: option }, one: option } };
  assert.equal(carrier.carry({ all: [value], one: value }, steps), { all: [], one: { id: 1 } });
});

test.run();
