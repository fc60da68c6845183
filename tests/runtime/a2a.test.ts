import { ListTasksRequest } from '@a2a-js/sdk';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import manifest from '../../package.json' with { type: 'json' };
import { RecentTasks } from '../../runtime/a2a/recent-tasks.js';
import { runningProject } from '../../runtime/server/project.js';
import { tempFolder } from '../../scripts/scratch.js';
import { a2aClients, dataOf } from './support/clients.js';
import { tools } from './support/tools.js';
import { keys, post, rejection, rpc, send, served } from './support/wire.js';

const current = { 'a2a-version': '1.0' };
const sendMessage = (parts, extra = {}, configuration) =>
  rpc('SendMessage', {
    message: { messageId: 'm', role: 'ROLE_USER', parts, ...extra },
    configuration,
  });
const echo = { data: { skill: 'echo', input: {} } };

for (const { title, connect, states, wraps } of a2aClients) {
  test(
    `${title} gets outputs and errors as finished tasks`,
    served({ env: keys }, async ({ url }) => {
      const { send } = await connect(url, 'key-a');
      const task = await send('whoami', {}, { contextId: 'talk "1"' });
      assert.equal(
        [task.status.state, task.contextId, dataOf(task)],
        [states.completed, 'talk "1"', { name: 'ann' }],
      );
      const tree = [1, [2, [3]]];
      assert.equal(dataOf(await send('tree', {})), wraps ? { result: tree } : tree);

      const { status } = await send('refuse', {});
      assert.is(status.state, states.failed);
      assert.match(status.message.parts[0].text, 'None left.');
      assert.match((await rejection(send('absent', {}))).message, 'Unknown skill: absent');
    }),
  );

  test(
    `${title} can fetch its own task again, and nobody else's`,
    served({ env: keys }, async ({ url }) => {
      const [ann, bob] = [await connect(url, 'key-a'), await connect(url, 'key:b')];
      const { id } = await ann.send('echo', { secret: 1 });
      assert.equal(dataOf(await ann.get(id)), { secret: 1 });
      assert.match((await rejection(bob.get(id))).message, /not found/i);
      assert.match((await rejection(ann.client.cancelTask({ id }))).message, /cancel/i);
    }),
  );
}

test(
  'only recent tasks are kept, and a caller lists only its own',
  served({ env: keys }, async ({ url }) => {
    const { connect } = a2aClients[0];
    const [ann, bob] = [await connect(url, 'key-a'), await connect(url, 'key:b')];
    const first = await ann.send('echo', { text: 'x'.repeat(2_500_000) });
    const second = await ann.send('echo', { text: 'y'.repeat(2_500_000) });
    const list = async ({ client }) =>
      (await client.listTasks(ListTasksRequest.fromJSON({}))).tasks.map(({ id }) => id);
    assert.equal([await list(ann), await list(bob)], [[second.id], []]);
    assert.match((await rejection(ann.get(first.id))).message, /not found/i);
  }),
);

test(
  'the card is public at both paths, and names the public address',
  served({ env: { ...keys, PUBLIC_URL: 'https://shop.example/agent/' } }, async ({ url }) => {
    const { json: card } = await send(`${url}/.well-known/agent-card.json`);
    assert.equal((await send(`${url}/.well-known/agent.json`)).json, card);
    assert.equal((await send(`${url}/a2a/.well-known/agent-card.json`)).json, card);
    assert.equal([card.name, card.version], [manifest.name, manifest.version]);
    assert.is(card.url, 'https://shop.example/agent/a2a');
    assert.equal(card.skills.map(({ id }) => id).sort(), Object.keys(tools).sort());
    assert.equal(card.security, [{ bearerAuth: [] }]);
  }),
);

test(
  'a message that is not exactly one call runs nothing',
  served({}, async ({ a2a, events }) => {
    const push = { taskPushNotificationConfig: { url: 'https://buyer.example' } };
    const cases = [
      [sendMessage([{ text: 'echo please' }]), -32602],
      [sendMessage([echo, echo]), -32602],
      [sendMessage([echo, { raw: 'AA==' }]), -32602],
      [sendMessage([{ data: { skill: 'echo', input: {}, parameters: {} } }]), -32602],
      [sendMessage([{ data: { skill: 'echo', input: [] } }]), -32602],
      [sendMessage([echo], { messageId: undefined }), -32602],
      [sendMessage([echo], { taskId: 'old' }), -32001],
      [sendMessage([echo], {}, push), -32003],
      [{ ...sendMessage([echo]), method: 'SendStreamingMessage' }, -32004],
      [{ ...sendMessage([echo]), method: 'message/send' }, -32601],
      [{ ...sendMessage([echo]), id: null }, -32600],
    ];
    for (const [message, code] of cases) {
      assert.is((await post(a2a, message, current)).json.error.code, code, JSON.stringify(message));
    }
    const valid = sendMessage([echo]);
    assert.is((await post(a2a, valid, { 'a2a-version': '2.0' })).json.error.code, -32009);
    assert.match((await post(a2a, valid)).json.error.message, 'A2A-Version: 1.0');
    assert.is((await post(a2a, { ...valid, id: undefined }, current)).status, 202);
    assert.equal(events, []);
  }),
);

test(
  'the version may be in the query, and a finished task cannot be continued',
  served({}, async ({ a2a }) => {
    const { json } = await post(`${a2a}?x=1&A2A-Version=1.0`, sendMessage([echo]));
    assert.is(json.result.task.status.state, 'TASK_STATE_COMPLETED');
    assert.is((await post(`${a2a}?A2A-Version=9.0`, sendMessage([echo]))).json.error.code, -32009);
    const again = sendMessage([echo], { taskId: json.result.task.id });
    assert.is((await post(a2a, again, current)).json.error.code, -32004);
    assert.is((await post(a2a, rpc('GetTask', { id: 'old' }), current)).json.error.code, -32001);
  }),
);

test("a caller's tasks never push out another's, however full the store is", () => {
  const recent = new RecentTasks();
  const task = (data, finishedAt = Date.now()) => ({ id: 't', contextId: '', data, finishedAt });
  const large = 'x'.repeat(3_900_000);
  recent.add({ id: 'ann' }, task('{}'));
  recent.add({ id: 'ann' }, task(large + large));
  const others = Array.from({ length: 40 }, (_, index) => ({ id: `b${index}` }));
  for (const caller of [...others, ...others]) recent.add(caller, task(large));
  const kept = () => others.flatMap((caller) => recent.of(caller)).length;
  assert.equal([recent.of({ id: 'ann' }).map(({ data }) => data), kept()], [['{}'], 16]);
  recent.add(others[39], task(large, Date.now() + 16 * 60_000));
  assert.is(kept(), 1);
});

test('the project is the one around the main file, not a runner inside it', () => {
  const folder = tempFolder();
  mkdirSync(join(folder, 'node_modules/uvu'), { recursive: true });
  writeFileSync(join(folder, 'node_modules/uvu/package.json'), '{"name":"uvu"}');
  writeFileSync(join(folder, 'package.json'), '\uFEFF{"name":"shop","version":"2.3.4"}\r\n');
  for (const main of ['dist/main.js', 'node_modules/uvu/bin.js']) {
    assert.equal(runningProject(join(folder, main)), { name: 'shop', version: '2.3.4' });
  }
});

test.run();
