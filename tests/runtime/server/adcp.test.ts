// AdCP's three kinds of reply, through every client.
import { randomUUID } from 'node:crypto';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createMediaBuy } from '../../../generated/tools/create-media-buy.js';
import { getProducts } from '../../../generated/tools/get-products.js';
import { getTaskStatus } from '../../../generated/tools/get-task-status.js';
import { createToolClient, isSubmitted, SubmittedError } from '../../../runtime/client/index.js';
import { buyRequest } from '../../../scripts/conformance/durability/seller.js';
import * as agent from '../../../scripts/conformance/mcp/agent.js';
import { a2aClients, dataOf, mcpClients } from '../support/clients.js';
import { bearer, call, post, rejection, rpc } from '../support/wire.js';

const { allowedBrief, refusedBrief, key } = agent;
const context = { trace: 'a "1"' };
const server = agent.createAgent({ ADCP_SANDBOX: '1' });
let url;
test.before(async () => ({ url } = await server.listen()));
test.after(() => server.close());

/** `run` gives `[whether it failed, the structured reply]`. */
async function assertRepliesIntact(run) {
  const [failed, found] = await run('get_products', { ...allowedBrief, context });
  assert.equal([failed, found.status, found.products], [false, 'completed', []]);
  assert.equal(found.context, context);

  const [refused, { adcp_error: error }] = await run('get_products', refusedBrief);
  assert.equal(
    [refused, error.code, error.recovery, error.field],
    [true, 'POLICY_VIOLATION', 'correctable', 'brief'],
  );

  const [rejected, { status, task_id }] = await run('create_media_buy', buyRequest(randomUUID()));
  assert.equal([rejected, status], [false, 'submitted']);
  assert.is((await run('get_task_status', { task_id }))[1].task_type, 'create_media_buy');
}

for (const { title, connect } of [mcpClients[0], mcpClients[2]]) {
  test(`${title} gets success, error and submitted`, async () => {
    const client = await connect(`${url}/mcp`, key);
    // Once it has listed the tools, a client checks each reply against the advertised schema.
    await client.listTools();
    await assertRepliesIntact(async (name, input) => {
      const result = await client.callTool({ name, arguments: input });
      const { errors: _copy, ...saidOnce } = result.structuredContent;
      assert.equal(
        JSON.parse(result.content[0].text),
        result.isError ? saidOnce : result.structuredContent,
      );
      return [result.isError ?? false, result.structuredContent];
    });
    await client.close();
  });
}

for (const { title, connect, states } of a2aClients) {
  test(`${title} gets success, error and submitted`, async () => {
    const { send } = await connect(url, key);
    await assertRepliesIntact(async (name, input) => {
      const task = await send(name, input);
      return [task.status.state !== states.completed, dataOf(task)];
    });
  });
}

test('the typed client gets success, error and submitted', async () => {
  const tools = { getProducts, createMediaBuy, getTaskStatus };
  for (const options of [{ url: `${url}/mcp`, token: key }, { server }]) {
    const client = createToolClient(tools, options);
    assert.not(isSubmitted(await client.getProducts(allowedBrief)));
    const error = await rejection(client.getProducts({ ...refusedBrief, context }));
    assert.equal(
      [error.code, error.message, error.recovery, error.reply.context],
      ['POLICY_VIOLATION', 'We do not carry that.', 'correctable', context],
    );
    const reply = await client.createMediaBuy(buyRequest(randomUUID()));
    assert.ok(isSubmitted(reply));
    assert.is((await client.getTaskStatus({ task_id: reply.task_id })).status, 'submitted');
  }
  for (const options of [{ url: `${url}/mcp` }, { server, caller: null }]) {
    const error = await rejection(createToolClient(tools, options).getProducts(allowedBrief));
    assert.is(error.code, 'AUTH_MISSING');
  }
});

test('a submitted reply that the response type cannot hold still gives its task', async () => {
  const create = { ...createMediaBuy, response: getTaskStatus.response };
  const client = createToolClient({ create, getTaskStatus }, { server });
  const error = await rejection(client.create(buyRequest(randomUUID())));
  assert.instance(error, SubmittedError);
  assert.is((await client.getTaskStatus({ task_id: error.taskId })).status, 'submitted');
});

test('capabilities need no key, and a refusal carries its AdCP code', async () => {
  const mcp = `${url}/mcp`;
  const { result } = (await post(mcp, call('get_adcp_capabilities'))).json;
  assert.equal(result.structuredContent.adcp.major_versions, [3]);
  const { error } = (await post(mcp, call('get_products'), bearer('wrong'))).json;
  assert.equal([error.code, error.data.adcp_error.code], [-32028, 'AUTH_INVALID']);
});

test("AdCP's A2A profile is advertised, echoed and exact", async () => {
  const card = await (await fetch(`${url}/.well-known/agent.json`)).json();
  const [{ uri }] = card.capabilities.extensions;
  assert.is(uri, 'https://adcontextprotocol.org/extensions/adcp/v3');
  const headers = { ...bearer(key), 'a2a-version': '1.0', 'a2a-extensions': `urn:other, ${uri}` };
  const send = (data) =>
    post(
      `${url}/a2a`,
      rpc('SendMessage', { message: { messageId: 'm', parts: [{ data }] } }),
      headers,
    );

  const sent = await send({ skill: 'get_products', input: allowedBrief });
  assert.equal([sent.headers['a2a-extensions'], dataOf(sent.json.result.task).products], [uri, []]);
  for (const rest of [{}, { parameters: allowedBrief }, { input: allowedBrief, more: 1 }]) {
    assert.is((await send({ skill: 'get_products', ...rest })).json.error.code, -32602);
  }
});

test("an A2A 0.3 buyer's push setting becomes the request's webhook", async () => {
  const { client } = await a2aClients[1].connect(url, key);
  const data = { skill: 'create_media_buy', parameters: buyRequest(randomUUID()) };
  const task = await client.sendMessage({
    message: { kind: 'message', messageId: 'm', role: 'user', parts: [{ kind: 'data', data }] },
    configuration: { pushNotificationConfig: { url: 'not a url' } },
  });
  assert.is(dataOf(task).adcp_error.field, 'push_notification_config.url');
});

test.run();
