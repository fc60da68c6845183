import { join } from 'node:path';
import { pino } from 'pino';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { object, project, typeErrors } from '../../support/project.js';
import { repoRoot } from '../../support/tree.js';
import { number, text } from './workbench.js';

const strictest = {
  exactOptionalPropertyTypes: true,
  noPropertyAccessFromIndexSignature: true,
  noImplicitReturns: true,
  noFallthroughCasesInSwitch: true,
};
const item = object({ sku: text, price: number, note: text }, ['sku']);
const shop = project({
  'order-request.json': object(),
  'order-response.json': {
    ...object({ id: text }),
    oneOf: [
      { title: 'Order Placed', ...object({ items: { type: 'array', items: item } }) },
      { title: 'Error', ...object({ reason: text }) },
    ],
  },
  'describe-request.json': object(),
  'describe-response.json': object({
    inputSchema: { ...object({ type: text, title: text }, ['type']), additionalProperties: true },
  }),
});
const load = (path) => import(join(shop.root, 'generated', path));

test.before(async () => {
  shop.write({
    'handlers/describe.ts': `import { describe } from '../generated/tools/describe.js';
      export default describe.implement(() => ({
        inputSchema: { type: 'object', required: ['a'], titel: 'A' },
      }));`,
    'narrow.ts': `import type { OrderPlaced, OrderResponse } from './generated/types/order-response.js';
      import { isOrderResponseError } from './generated/validators/order-response.js';
      export const outcome = (reply: OrderResponse): OrderPlaced | string =>
        isOrderResponseError(reply) ? reply.reason : reply;`,
  });
  await shop.generate();
});

test('guards narrow, and generated code compiles under the strictest flags', () => {
  // The runtime is source here, but a user's compiler sees only its declarations.
  const errors = typeErrors(shop.root, repoRoot, strictest).split(/\n(?=\S)/);
  assert.equal(
    errors.filter((error) => error && !/^\S*\/runtime\//.test(error)),
    [],
  );
});

test("an arm's guard checks the whole value", async () => {
  const { isOrderPlaced } = await load('validators/order-response.ts');
  assert.is(isOrderPlaced({ id: 'a', items: [] }), true);
  assert.is(isOrderPlaced({ id: 'a', reason: 'late' }), false);
  assert.is(isOrderPlaced({ items: [] }), false);
  assert.is(isOrderPlaced(null), false);
});

test("a stub shows a list's item, and names its optional fields", () => {
  assert.match(shop.read('handlers/order.ts'), /sku: .example.,\s+\/\/ Optional: price, note\n/);
});

test('a server sends all of an open object, and logs a near miss', async () => {
  const lines = [];
  const logger = pino({ level: 'warn' }, { write: (line) => lines.push(JSON.parse(line).msg) });
  const server = (await load('server.ts')).createServer({ mode: 'dev', logger, env: {} });
  try {
    const reply = await (await load('client.ts')).createClient({ server }).describe({});
    assert.equal(reply, { inputSchema: { type: 'object', required: ['a'], titel: 'A' } });
    assert.match(lines.join(), /inputSchema.titel.*did you mean `title`/);
  } finally {
    await server.close();
  }
});

test.run();
