// What a call with a good key costs the server, against 0.2.0, which kept no records of buyers.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { spec } from '../../generated/spec.js';
import { openSellerState } from '../../runtime/index.js';
import { allowedBrief, key } from '../conformance/mcp/agent.js';
import { toolCall } from '../load/buyer.js';
import { repoRoot } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { checkoutOf } from './keys/checkout.js';
import { median, printTable } from './timing.js';

const [rounds, callers, callsEach, buyers] = [9, 16, 150, 1000];
const body = toolCall('get_products', allowedBrief);
const newDatabase = () => `file:${join(tempFolder(), 'adcp.db')}`;

async function subject(cwd: string, DATABASE_URL: string, token: string) {
  const execArgv = ['--import', import.meta.resolve('tsx')];
  const main = join(import.meta.dirname, 'keys/agent.ts');
  const child = fork(main, { cwd, execArgv, env: { DATABASE_URL } });
  const [url] = (await once(child, 'message')) as [string];
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const cpu = async () => {
    child.send('usage');
    const [{ user, system }] = (await once(child, 'message')) as [NodeJS.CpuUsage];
    return user + system;
  };
  const keepCalling = async () => {
    for (let done = 0; done < callsEach; done++) {
      const reply = await (await fetch(`${url}/mcp`, { method: 'POST', headers, body })).text();
      if (!reply.includes('"products"')) throw new Error(reply);
    }
  };
  const microseconds: number[] = [];
  const measure = async () => {
    const before = await cpu();
    await Promise.all(Array.from({ length: callers }, keepCalling));
    microseconds.push(((await cpu()) - before) / (callers * callsEach));
  };
  return { child, microseconds, measure };
}

const released = await checkoutOf('8568d72');

const database = newDatabase();
const state = await openSellerState(spec, { env: { DATABASE_URL: database } });
let stored = '';
for (let made = 0; made < buyers; made++) stored = await state.buyers.addKey(`buyer${made}`);
await state.close();

const subjects = Object.entries({
  '0.2.0, `ADCP_API_KEYS`': await subject(released, newDatabase(), key),
  '`ADCP_API_KEYS`': await subject(repoRoot, newDatabase(), key),
  [`A stored key, among ${buyers}`]: await subject(repoRoot, database, stored),
});
for (let round = 0; round < rounds; round++) for (const [, each] of subjects) await each.measure();

const base = median(subjects[0]![1].microseconds);
printTable(
  ['Key', "Server's CPU time a call", 'Ratio'],
  subjects.map(([name, { microseconds }]) => {
    const time = median(microseconds);
    return [name, `${time.toFixed(0)} µs`, (time / base).toFixed(2)];
  }),
);
for (const [, { child }] of subjects) child.disconnect();
