// Runs the costly callers in a process of their own, so that they never hold up the buyer's clock.
import { setMaxListeners } from 'node:events';
import { costlyCallers } from './costly-callers.js';

const port = Number(process.argv[2]);
let stop = new AbortController();

async function play(title: string): Promise<void> {
  const run = costlyCallers[title]!();
  const { signal } = (stop = new AbortController());
  setMaxListeners(0, signal);
  const statuses = new Map<number, number>();
  const note = (status: number) => void statuses.set(status, (statuses.get(status) ?? 0) + 1);
  process.send?.('started');
  await run({ port, signal, note });
  process.send?.([...statuses].map(([status, count]) => `${count} × ${status}`).join(', '));
}

process.on('disconnect', () => process.exit());
process.on('message', (title: string) => (title === 'stop' ? stop.abort() : void play(title)));
