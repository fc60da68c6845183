import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { after, test } from './harness.js';
import { openSellerState } from 'adcp-codegen/runtime';
import { isSubmitted } from 'adcp-codegen/runtime/client';
import { spec } from '../generated/spec.js';
import type { CreateMediaBuyRequest } from '../generated/types/media-buy/create-media-buy-request.js';
import { migrationsOf, servicesOf } from 'adcp-codegen/agents/assemble';
import { approve, listApprovals, reject } from 'adcp-codegen/agents/buys/approvals';
import { prepareCatalogue } from 'adcp-codegen/agents/catalogue/prepare';
import { catalogue } from './catalogue.js';
import { buyerOf, env, inDays, reserved, startSeller, testSeller } from './support.js';

const server = startSeller();
const state = await openSellerState(spec, { migrations: migrationsOf(testSeller(), env), env });
const operator = {
  ...state,
  services: servicesOf(testSeller(), state, env, prepareCatalogue(catalogue)),
};
after(() => state.close());

async function submit(fields?: Partial<CreateMediaBuyRequest>) {
  const buyer = buyerOf(server);
  const reply = await buyer.order({ packages: [reserved], ...fields });
  assert.ok(isSubmitted(reply));
  return { buyer, task_id: reply.task_id };
}

test('approval books a guaranteed buy once, and tells the buyer by webhook', async (t) => {
  const receiver = createServer().listen(0, '127.0.0.1');
  t.after(() => receiver.close());
  await once(receiver, 'listening');
  const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  const delivery = once(receiver, 'request') as Promise<[IncomingMessage, ServerResponse]>;

  const { buyer, task_id } = await submit({
    push_notification_config: { url, operation_id: 'op' },
  });
  assert.ok((await listApprovals(state.db)).some((each) => each.taskId === task_id));
  assert.deepEqual((await buyer.list({ status_filter: 'pending_creatives' })).media_buys, []);
  const { id } = await approve(operator, task_id);
  await assert.rejects(approve(operator, task_id), { code: 'REFERENCE_NOT_FOUND' });

  const [request, response] = await delivery;
  const webhook = (await json(request)) as { status: string; result: { media_buy_id: string } };
  response.setHeader('connection', 'close').end();
  assert.deepEqual([webhook.status, webhook.result.media_buy_id], ['completed', id]);
  assert.equal((await buyer.read(id)).total_budget, reserved.budget);
});

test('rejection ends the task with the reason', async () => {
  const { buyer, task_id } = await submit();
  await reject(operator, task_id, 'Sold out.');
  const task = await buyer.client.getTaskStatus({ task_id });
  assert.deepEqual([task.status, task.error?.message], ['rejected', 'Sold out.']);
});

test('an update cannot keep an impression goal and take away the budget for it', async () => {
  const { buyer, task_id } = await submit({ packages: [{ ...reserved, impressions: 250_000 }] });
  const { id, lines } = await approve(operator, task_id);
  const halved = { package_id: lines[0]!.package.package_id, budget: 2500 };
  await assert.rejects(buyer.update(id, { packages: [halved] }), { code: 'BUDGET_TOO_LOW' });
  await buyer.update(id, { packages: [{ ...halved, impressions: 125_000 }] });
});

test('an order is not booked once one of its packages has ended', async (t) => {
  const { task_id } = await submit({ packages: [reserved, { ...reserved, end_time: inDays(1) }] });
  t.mock.timers.enable({ apis: ['Date'], now: Date.parse(inDays(2)) });
  await assert.rejects(approve(operator, task_id), { code: 'INVALID_STATE' });
  await reject(operator, task_id, 'Too late.');
});
