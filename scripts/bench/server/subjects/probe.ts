// Preloaded into each server: reports the process's CPU time and memory when asked, and ends
// it with the benchmark.
process.on('disconnect', () => process.exit());
process.on('message', (collect) => {
  if (collect) globalThis.gc?.();
  const { user, system } = process.cpuUsage();
  const { rss, heapUsed } = process.memoryUsage();
  process.send?.({ cpuMicros: user + system, rss, heapUsed });
});
