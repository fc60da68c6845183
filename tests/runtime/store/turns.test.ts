import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Turns } from '../../../runtime/store/turns.js';

test("a caller's long turn is not followed by its next while another has short ones to take", async () => {
  const turns = new Turns(1);
  const order = [];
  const take = async (caller) => {
    const end = await turns.take(caller);
    order.push(caller);
    end();
  };
  const endLongTurn = await turns.take('ann');
  const bob = take('bob')
    .then(() => take('bob'))
    .then(() => take('bob'));
  const ann = take('ann');
  await sleep(70);
  endLongTurn();
  await Promise.all([ann, bob]);
  assert.equal(order, ['bob', 'bob', 'bob', 'ann']);
});

test.run();
