import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { callEveryStub } from '../../scripts/conformance/stubs.js';
import { object, project, typeErrors } from '../support/project.js';
import { adcpTree, readTree, repoRoot } from '../support/tree.js';

const load = (seller, path) => import(join(seller.root, 'generated', path));

test('every AdCP stub answers the official client with a reply that Ajv accepts', async () => {
  const { replies, faults } = await callEveryStub(adcpTree, join(repoRoot, 'generated'));
  assert.equal(faults, []);
  assert.is(replies.size, 63);
  assert.is(replies.get('get_media_buy_delivery').media_buy_deliveries[0].media_buy_id, 'example');
});

test('the example tree serves every kind of root, with self-contained schemas', async () => {
  const library = project(readTree(join(repoRoot, 'schemas/example')));
  await library.generate();
  assert.is(typeErrors(library.root), '');

  const server = (await load(library, 'server.ts')).createServer({
    mode: 'dev',
    env: { PORT: '0', LOG_LEVEL: 'silent' },
  });
  const { url } = await server.listen();
  const official = new Client({ name: 'test', version: '1' });
  try {
    const typed = (await load(library, 'client.ts')).createClient({ url: `${url}/mcp` });
    const isbn = '9780000000000';
    assert.is(await typed.countBooks({}), 0);
    assert.is(await typed.returnBook({ isbn }), null);
    assert.is((await typed.searchBooks({ words: 'sea' })).length, 1);
    assert.equal(Object.keys(await typed.getBook({ isbn })), ['isbn', 'title']);

    await official.connect(new StreamableHTTPClientTransport(new URL('/mcp', url)));
    const { tools } = await official.listTools();
    assert.is(tools.find(({ name }) => name === 'get_book').description, 'Look up one book.');
    for (const { name } of tools) {
      const result = await official.callTool({ name, arguments: { isbn, words: 'sea' } });
      assert.not(result.isError, name);
    }
  } finally {
    await official.close();
    await server.close();
  }

  const { value } = (await load(library, 'tools/get-book.ts')).getBook.response.schema;
  assert.equal([value.type, value.title, value.description], ['object', undefined, undefined]);
  const accepts = formats(new Ajv2020({ strict: false })).compile(value);
  const book = { isbn: '9780000000000', title: 'Tides' };
  assert.ok(accepts({ ...book, shelf: ['B', 4] }));
  assert.not(accepts({ ...book, shelf: [4, 'B'] }));
  assert.not(accepts({ ...book, isbn: '1' }));
});

test("an overlay's fields are typed, validated and sent, and the bag stays open", async () => {
  const seller = project(
    {
      'ext.json': { type: 'object' },
      'get-request.json': object(),
      'get-response.json': object({ id: { type: 'string' }, ext: { $ref: 'ext.json' } }),
    },
    { overlay: 'mine' },
  );
  const handler = (tier) => `import { get } from '../generated/tools/get.js';
    export default get.implement(() => ({ id: 'a', note: 'n', ext: { acme: { ${tier} }, other: 1 } }));`;
  seller.write({
    'mine/ext.json': object({ acme: object({ tier: { type: 'integer' } }) }, []),
    'mine/get-response.json': object({ note: { type: 'string' } }, []),
    'handlers/get.ts': handler('tier: 1'),
    'handlers/wrong.ts': handler("tier: 'gold'"),
  });
  await seller.generate();
  const failing = typeErrors(seller.root).match(/^\S+?(?=\()/gm);
  assert.equal([...new Set(failing)], ['handlers/wrong.ts']);

  const { validateGetResponse } = await load(seller, 'validators/get-response.ts');
  const [issue] = validateGetResponse({ id: 'a', ext: { acme: { tier: 'gold' } } });
  assert.is(issue.pointer, '/ext/acme/tier');
  const server = (await load(seller, 'server.ts')).createServer({ mode: 'test' });
  const reply = await (await load(seller, 'client.ts')).createClient({ server }).get({});
  await server.close();
  assert.equal(reply, { id: 'a', note: 'n', ext: { acme: { tier: 1 }, other: 1 } });
});

test.run();
