import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { object, project } from '../../support/project.js';
import { mcpClients } from '../support/clients.js';
import { padding } from './support.js';

const text = { type: 'string' };
const entry = (name, facts) => {
  return { request_schema: `${name}.json`, response_schema: 'reply.json', ...facts };
};
const tools = {
  write: entry('large', { summary: 'Stores a note.' }),
  read: entry('small', { mutating: false }),
  append: entry('small', { destructive: false }),
};

test('the official clients list tools, read complete schemas and are told what was expected', async () => {
  const tree = project({
    'manifest.json': { tools },
    'small.json': object(),
    'large.json': object({ note: object({ body: { ...text, ...padding } }) }),
    'reply.json': { type: 'array', items: { ...object({ id: text }), ...padding } },
  });
  await tree.generate();
  const { createServer } = await import(join(tree.root, 'generated/server.ts'));
  const server = createServer({ mode: 'dev', env: { PORT: '0', LOG_LEVEL: 'silent' } });
  const { url } = await server.listen();
  const codeOf = (request) => request.then(() => 'no error').catch(({ code }) => code);
  try {
    for (const { connect } of mcpClients) {
      const client = await connect(`${url}/mcp`);
      const listed = (await client.listTools()).tools;
      const hints = listed.map(({ name, annotations: said }) => {
        return [name, said.readOnlyHint, said.idempotentHint, said.destructiveHint];
      });
      assert.equal(hints, [
        ['append', false, false, false],
        ['read', true, true, false],
        ['write', false, false, true],
      ]);
      assert.is(listed[2].description, 'Stores a note.');
      assert.is(await codeOf(client.listTools({ cursor: 'next' })), -32602);

      const { resources } = await client.listResources();
      assert.is(resources.length, 6);
      const { uri } = resources.find((each) =>
        listed[2].inputSchema.description.includes(each.uri),
      );
      const [{ text: complete }] = (await client.readResource({ uri })).contents;
      assert.is(
        JSON.parse(complete).properties.note.properties.body.description,
        padding.description,
      );
      assert.equal((await client.listResourceTemplates()).resourceTemplates, []);
      assert.ok([-32002, -32602].includes(await codeOf(client.readResource({ uri: `${uri}5` }))));

      const call = (note) => client.callTool({ name: 'write', arguments: { note } });
      assert.not((await call({ body: 'Hello' })).isError);
      const details = JSON.parse((await call(5)).content[0].text.split('\nDetails: ')[1]);
      assert.equal(details.expected.note, object({ body: text }));
      await client.close();
    }
  } finally {
    await server.close();
  }
});

test.run();
