import { rejects } from 'node:assert/strict';
import * as assert from 'uvu/assert';
import { spec } from '../../../generated/spec.js';
import { createMediaBuy } from '../../../generated/tools/create-media-buy.js';
import { getProducts } from '../../../generated/tools/get-products.js';
import { getTaskStatus } from '../../../generated/tools/get-task-status.js';
import { listTasks } from '../../../generated/tools/list-tasks.js';
import { validateMcpWebhookPayload } from '../../../generated/validators/core/mcp-webhook-payload.js';
import { AdcpError } from '../../../runtime/adcp/api/error.js';
import { openSellerState } from '../../../runtime/adcp/state/operator.js';
import { afterTest, bought, buy, codeOf, eventually } from '../support/seller.js';
import { onEachDatabase, receiver, seller } from '../support/seller.js';

const submitting = (_request, context) => context.submit({ message: 'Waiting.' });

onEachDatabase('tasks', (test, emptyDatabase) => {
  async function start(body = submitting) {
    const url = await emptyDatabase();
    const shop = await seller({
      url,
      env: { ADCP_WEBHOOKS: 'loopback' },
      tools: [getTaskStatus, listTasks],
      handlers: [createMediaBuy.implement(body), getProducts.implement(submitting)],
    });
    const operator = await openSellerState(spec, { env: { DATABASE_URL: url } });
    afterTest(() => operator.close());
    const submit = async (fields) => {
      const { task_id } = await shop.call('create_media_buy', buy(fields));
      return { callerId: 'buyer', taskId: task_id };
    };
    const status = (task, fields) =>
      shop.call('get_task_status', { task_id: task.taskId, ...fields });
    return { ...shop, operator, submit, status };
  }

  test('a task that an operator completes is polled, pushed, and still replays as submitted', async () => {
    const [shop, hook] = [await start(), await receiver()];
    const push = { url: hook.origin, operation_id: 'op-1', token: 'a-token-of-the-buyer' };
    const bank = { account_holder: 'Brand', iban: 'DE89370400440532013000' };
    const request = buy({
      context: { trace: 1 },
      push_notification_config: push,
      invoice_recipient: { legal_name: 'Brand', bank },
    });
    const submitted = await shop.call('create_media_buy', request);
    const task = { callerId: 'buyer', taskId: submitted.task_id };
    const waiting = await shop.status(task);
    assert.equal(
      [waiting.status, waiting.message, waiting.has_webhook],
      ['submitted', 'Waiting.', true],
    );

    await shop.operator.tasks.complete(task, createMediaBuy, bought('mb-1'));
    assert.not('result' in (await shop.status(task)));
    const done = await shop.status(task, { include_result: true, include_history: true });
    assert.equal([done.status, done.result.media_buy_id], ['completed', 'mb-1']);
    assert.is(done.history.length, 3);
    for (const secret of [push.token, request.idempotency_key, bank.iban]) {
      assert.not.match(JSON.stringify(done), secret);
    }

    const payload = JSON.parse((await eventually(() => hook.received[0])).body);
    assert.equal(validateMcpWebhookPayload(payload), []);
    assert.equal(
      [payload.operation_id, payload.token, payload.context, payload.status, payload.result],
      ['op-1', push.token, { trace: 1 }, 'completed', done.result],
    );
    assert.equal(await shop.call('create_media_buy', request), { ...submitted, replayed: true });
  });

  test('a failed task reports its error, for every tool that can be one', async () => {
    const shop = await start();
    const { task_id } = await shop.call('get_products', { buying_mode: 'brief', brief: 'video' });
    for (const task of [await shop.submit(), { callerId: 'buyer', taskId: task_id }]) {
      await shop.operator.tasks.fail(task, new AdcpError('POLICY_VIOLATION', 'No.'), 'rejected');
      const { status, error, result } = await shop.status(task, { include_result: true });
      assert.equal([status, error], ['rejected', { code: 'POLICY_VIOLATION', message: 'No.' }]);
      assert.is(result.errors[0].recovery, spec.errorCodes.POLICY_VIOLATION);
    }
  });

  test('a task ends once, with a valid result, and not if its transaction rolls back', async () => {
    const shop = await start((request, context) =>
      request.po_number
        ? context.tasks.complete(
            { callerId: 'buyer', taskId: request.po_number },
            createMediaBuy,
            {},
          )
        : context.submit(),
    );
    const task = await shop.submit({ push_notification_config: { url: 'https://buyer.example' } });
    const { transaction, tasks, db } = shop.operator;
    const complete = (key = task) => tasks.complete(key, createMediaBuy, bought());
    const invalid = await shop.call('create_media_buy', buy({ po_number: task.taskId }));
    assert.is(codeOf(invalid), 'CONFIGURATION_ERROR');
    await rejects(
      transaction(() => complete().then(() => null.crash)),
      TypeError,
    );
    assert.is((await shop.status(task)).status, 'submitted');
    assert.equal(await db.selectFrom('adcp_outbox').selectAll().execute(), []);

    await rejects(complete({ ...task, callerId: 'rival' }), { code: 'REFERENCE_NOT_FOUND' });
    const race = await Promise.allSettled([complete(), complete()]);
    assert.equal(
      race.flatMap(({ reason }) => reason?.code ?? []),
      ['INVALID_STATE'],
    );
  });

  test('a handler can end the task that it submits', async () => {
    const shop = await start((_request, { commit, submit, tasks, caller }) =>
      commit(async () => {
        const reply = submit();
        await tasks.complete(
          { callerId: caller.id, taskId: reply.task_id },
          createMediaBuy,
          bought(),
        );
        return reply;
      }),
    );
    assert.is((await shop.status(await shop.submit())).status, 'completed');
  });

  test("another caller's or account's task looks like none, under every name", async () => {
    const shop = await start();
    const { taskId: task_id } = await shop.submit();
    const missing = await shop.call('get_task_status', { task_id: 'none' });
    assert.is(codeOf(missing), 'REFERENCE_NOT_FOUND');
    for (const name of ['get_task_status', 'tasks/get', 'tasks_get']) {
      assert.is((await shop.call(name, { task_id })).status, 'submitted');
      assert.equal(await shop.call(name, { task_id }, 'rival'), missing);
      assert.equal(await shop.call(name, { task_id, account: { account_id: 'other' } }), missing);
    }
    assert.equal((await shop.call('tasks/list', {}, 'rival')).tasks, []);
    assert.not(shop.dispatcher.tools.some(({ name }) => name.startsWith('tasks')));
  });

  test('list_tasks filters, sorts and pages', async () => {
    const shop = await start();
    const ids = [];
    for (const po_number of ['100%', 'b', 'c', 'd', 'e']) {
      ids.push((await shop.submit({ po_number })).taskId);
    }
    await shop.operator.tasks.complete(
      { callerId: 'buyer', taskId: ids[1] },
      createMediaBuy,
      bought('mb-7'),
    );
    const found = async (filters) =>
      (await shop.call('list_tasks', { filters })).tasks.map((task) => task.task_id);
    assert.equal(await found({ statuses: ['completed'] }), [ids[1]]);
    assert.equal(await found({ context_contains: '%' }), [ids[0]]);
    assert.equal(await found({ context_contains: 'mb-7' }), [ids[1]]);
    assert.equal(await found({ task_ids: [ids[2], 'none'], has_webhook: false }), [ids[2]]);
    assert.equal(await found({ created_before: '2016-12-31T23:59:60Z' }), []);

    for (const sort of [{}, { field: 'status', direction: 'asc' }]) {
      const seen = [];
      let page = { pagination: {} };
      do {
        const pagination = { max_results: 2, cursor: page.pagination.cursor };
        page = await shop.call('list_tasks', { sort, pagination });
        assert.is(page.query_summary.total_matching, 5);
        seen.push(...page.tasks);
      } while (page.pagination.has_more);
      assert.equal(seen, (await shop.call('list_tasks', { sort })).tasks);
    }
    const forged = await shop.call('list_tasks', { pagination: { cursor: 'made-up' } });
    assert.is(forged.adcp_error.field, 'pagination.cursor');
  });
});
