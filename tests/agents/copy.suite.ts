import assert from 'node:assert/strict';
import { join } from 'node:path';
import { migrationsOf } from 'adcp-codegen/agents/assemble';
import { copyCommands } from 'adcp-codegen/agents/staff/storage-commands';
import { test } from './harness.js';
import { newDatabase, sellerApart } from './outside.js';
import { withCreative } from './real-seller.js';
import { banner, buyerOf, folder, inDays, reserved, testSeller } from './support.js';

const skip = !process.env.TEST_DATABASE_URL;

test('after copy-to, reads, retries and the signing key are as they were', { skip }, async () => {
  const env = { DATABASE_URL: `file:${join(folder, 'source.db')}`, PORT: '0' };
  const { server, replica } = await sellerApart({ env });
  const buyer = buyerOf(server);
  await buyer.sync([banner('a')]);
  const request = {
    idempotency_key: 'k'.repeat(20),
    packages: [withCreative],
    start_time: inDays(1),
    end_time: inDays(2),
  };
  const { id } = await buyer.buy(request);
  const { task_id } = await buyer.order({ packages: [reserved] });

  async function readAll(from) {
    const { client, list, order, account } = buyerOf(from, buyer);
    const { url } = await from.listen();
    const replies = [
      await list({ media_buy_ids: [id], include_history: 9 }),
      await client.listCreatives({ account }),
      await client.listAccounts({}),
      await client.getTaskStatus({ task_id }),
      await order(request),
      await (await fetch(new URL('/.well-known/jwks.json', url))).json(),
    ];
    await from.close();
    return replies;
  }
  const before = await readAll(server);
  assert.deepEqual([before[4].replayed, before[5].keys.length > 0], [true, true]);

  const DATABASE_URL = await newDatabase();
  const copy = () =>
    copyCommands['copy-to'].run({ env, migrations: migrationsOf(testSeller(), env) }, [
      DATABASE_URL,
    ]);
  assert.match(await copy(), /^Copied \d+ rows/);
  assert.deepEqual(await readAll(replica({ DATABASE_URL })), before);
  await assert.rejects(copy(), /Nothing was copied. The target is not empty/);
});
