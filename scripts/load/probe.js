// Loaded into a seller, to report its use of CPU and memory. It reads Linux's own count for the
// main thread, so that other work on the machine does not show as a held event loop.
import { readFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const threadMs = () => parseInt(readFileSync('/proc/thread-self/schedstat', 'latin1')) / 1e6;

if (isMainThread) {
  let [lastTurn, lastUsage, longestHoldMs] = [threadMs(), process.cpuUsage(), 0];
  const turn = () => {
    const now = threadMs();
    longestHoldMs = Math.max(longestHoldMs, now - lastTurn);
    lastTurn = now;
  };
  setInterval(turn, 5).unref();
  process.on('message', () => {
    turn();
    const { user, system } = process.cpuUsage(lastUsage);
    const { rss, heapUsed } = process.memoryUsage();
    process.send({ cpuMs: (user + system) / 1000, longestHoldMs, rss, heapUsed });
    [lastUsage, longestHoldMs] = [process.cpuUsage(), 0];
  });
}
