// Retries that get a stored reply from SQLite, in process, against 0.1.0.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { repoRoot } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { checkoutOf } from './keys/checkout.js';
import { median, printTable } from './timing.js';

const ROUNDS = 7;

async function subject(cwd: string) {
  const child = fork(join(import.meta.dirname, 'replays/subject.ts'), {
    cwd,
    execArgv: ['--import', import.meta.resolve('tsx')],
    env: { DATABASE_URL: `file:${join(tempFolder(), 'adcp.db')}` },
  });
  await once(child, 'message');
  return { child, rates: [] as number[] };
}

const subjects = [await subject(repoRoot), await subject(await checkoutOf('abedc0a'))];
for (let round = 0; round < ROUNDS; round++) {
  for (const { child, rates } of subjects) {
    child.send('measure');
    rates.push((await once(child, 'message'))[0] as number);
  }
}
for (const { child } of subjects) child.kill();
const [now = 0, then = 0] = subjects.map(({ rates }) => median(rates));
printTable(
  ['Replays/s', '0.1.0', 'Ratio'],
  [[now.toFixed(0), then.toFixed(0), `${(now / then).toFixed(2)}x`]],
);
