import { execFileSync } from 'node:child_process';
import { test } from 'uvu';
import * as assert from 'uvu/assert';

const source = new URL('../../../runtime/server/log.ts', import.meta.url).href;

test('secrets are redacted in instances, in toJSON and in the bindings of children', () => {
  const script = `
    import { createLog } from ${JSON.stringify(source)};
    class Client { host = 'ads'; password = 'hunter2'; self = this; }
    const log = createLog({}, 'stdout').child({ token: 'hunter2' }).child({ secret: 'hunter2' });
    log.info({
      client: new Client(),
      headers: { toJSON: () => ({ Authorization: 'hunter2' }) },
      env: { ADCP_API_KEYS: 'hunter2', ADCP_SIGNING_KEYS: 'hunter2', DATABASE_URL: 'hunter2' },
      request: { governance_context: 'hunter2', bank: { iban: 'hunter2' } },
      at: new Date(0),
    });
    log.info({ odd: { toJSON() { throw new Error('no'); } } }, 'still logged');`;
  const args = ['--import', 'tsx', '--input-type=module', '-e', script];
  const output = execFileSync(process.execPath, args, { encoding: 'utf8' });
  assert.not.match(output, 'hunter2');
  const entries = output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const { client, at } = entries.find((entry) => entry.client);
  assert.equal(client, { host: 'ads', password: '[redacted]', self: '[nested]' });
  assert.is(at, '1970-01-01T00:00:00.000Z');
  assert.ok(entries.some((entry) => entry.msg === 'still logged'));
});

test.run();
