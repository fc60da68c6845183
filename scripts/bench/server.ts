// A built server against the official SDK and bare node:http, on loopback. Each side checks a key
// and validates request and reply, except bare node:http.
import { buildSubjects } from './server/build.js';
import { inTurns, megabytes, printRows, row, throughput } from './server/compare.js';
import { checkedCall, load, startSubject, type Subject } from './server/subject.js';
import { a2aProducts, handshake, mcpProducts, toolList } from './server/workloads.js';
import { printTable } from './timing.js';

const folder = await buildSubjects();

async function firstReply(name: string) {
  const start = performance.now();
  const subject = await startSubject(folder, name);
  for (const channel of subject.open(1)) {
    for (const message of handshake) await channel.prepare(message)();
    await checkedCall(channel, mcpProducts(3));
    channel.close();
  }
  const ms = performance.now() - start;
  const { rss } = await subject.usage();
  await subject.stop();
  return { ms, rss };
}

/** The heap after collection, across 200,000 calls: half over MCP and half over A2A. */
async function memoryOverTime(subject: Subject): Promise<void> {
  const samples = [];
  let calls = 0;
  for (let step = 0; step < 5; step++) {
    for (const workload of [mcpProducts(3), a2aProducts(3)]) {
      calls += (await load(subject, workload, { seconds: 20, calls: 20_000 })).calls;
    }
    const { heapUsed, rss } = await subject.usage(true);
    samples.push([String(calls), megabytes(heapUsed).toFixed(1), megabytes(rss).toFixed(0)]);
  }
  printTable(['Calls', 'Live heap, MB', 'Resident, MB'], samples);
}

const starts = await inTurns(['ours', 'official', 'bare'], firstReply);
const [times, sizes] = [starts(({ ms }) => ms), starts(({ rss }) => megabytes(rss))];
row('Start to first reply, with the handshake, ms', 'less', times);
row('Memory at the first reply, MB', 'less', sizes);

const ours = await startSubject(folder, 'ours');
const official = await startSubject(folder, 'official');
const bare = await startSubject(folder, 'bare');
const memory = await throughput('MCP, 3 products', [ours, official, bare], mcpProducts(3), 1.5);
row('Memory under load, MB', 'less', memory);
await throughput('tools/list', [ours, official], toolList);
await Promise.all([official.stop(), bare.stop()]);

const officialA2a = await startSubject(folder, 'official', '--a2a');
await throughput('A2A, 3 products', [ours, officialA2a], a2aProducts(3));
await Promise.all([ours.stop(), officialA2a.stop()]);

const piped = await Promise.all(
  ['ours', 'official'].map((name) => startSubject(folder, name, '--stdio')),
);
for (const channel of piped.flatMap((subject) => subject.open(1))) {
  for (const message of handshake) await channel.prepare(message)();
}
await throughput('stdio, 3 products', piped, mcpProducts(3));
await Promise.all(piped.map((subject) => subject.stop()));
printRows();

const fresh = await startSubject(folder, 'ours');
await memoryOverTime(fresh);
await fresh.stop();
