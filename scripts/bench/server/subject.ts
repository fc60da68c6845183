import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { officialSdkFolder } from '../../peers.js';
import { httpChannel, stdioChannel, type Channel, type Message } from './channels.js';
import { key } from './subjects/products.js';

export interface Usage {
  cpuMicros: number;
  rss: number;
  heapUsed: number;
}

/** A server process under test. */
export interface Subject {
  port: number;
  /** As many connections as the transport allows, up to `count`. */
  open(count: number): Channel[];
  usage(collectGarbage?: boolean): Promise<Usage>;
  stop(): Promise<void>;
}

export interface Workload {
  message: Message;
  /** Text that a right reply holds. */
  expected: string;
}

export async function startSubject(folder: string, name: string, flag?: string): Promise<Subject> {
  const child = fork(join(folder, `${name}.js`), flag ? [flag] : [], {
    cwd: folder,
    execArgv: ['--expose-gc', '--import', pathToFileURL(join(folder, 'probe.js')).href],
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
    timeout: 300_000,
    env: {
      NODE_ENV: 'production',
      PORT: '0',
      ADCP_API_KEYS: `buyer:${key}`,
      ADCP_RATE_LIMIT: '0',
      SDK_FOLDER: officialSdkFolder(),
    },
  });
  let errors = '';
  child.stderr?.on('data', (data: Buffer) => (errors = (errors + data.toString()).slice(-4000)));
  const exited = once(child, 'exit');

  const pipes = flag === '--stdio' ? stdioChannel(child) : undefined;
  const port = pipes
    ? 0
    : await new Promise<number>((resolve, reject) => {
        child.stdout?.on('data', (data: Buffer) => {
          const found = /127\.0\.0\.1:(\d+)/.exec(data.toString());
          if (found) resolve(Number(found[1]));
        });
        void exited.then(() => reject(new Error(`${name} did not start: ${errors}`)));
      });

  return {
    port,
    open: (count) => (pipes ? [pipes] : Array.from({ length: count }, () => httpChannel(port))),
    async usage(collectGarbage = false) {
      child.send(collectGarbage);
      return (await once(child, 'message'))[0] as Usage;
    },
    async stop() {
      child.kill('SIGKILL');
      await exited;
    },
  };
}

/** Sends once, and returns the size of the reply if it is the right one. */
export async function checkedCall(channel: Channel, { message, expected }: Workload) {
  const reply = Buffer.concat(await channel.prepare(message)());
  if (reply.includes(expected)) return reply.length;
  throw new Error(`Wrong reply to ${message.body.method}: ${reply.toString().slice(0, 2000)}`);
}

/** Keeps ten connections busy until either limit. Each reply must be as long as a checked one. */
export async function load(
  subject: Subject,
  workload: Workload,
  { seconds, calls: maxCalls = Infinity }: { seconds: number; calls?: number },
) {
  const channels = subject.open(10);
  const sizes = await Promise.all(channels.map((channel) => checkedCall(channel, workload)));
  const before = await subject.usage();
  const start = performance.now();
  let calls = 0;
  const drive = async (channel: Channel, index: number) => {
    const send = channel.prepare(workload.message);
    while (calls < maxCalls && performance.now() - start < seconds * 1000) {
      calls++;
      const size = (await send()).reduce((sum, chunk) => sum + chunk.length, 0);
      if (size !== sizes[index]) throw new Error(`A reply had ${size} bytes, not ${sizes[index]}.`);
    }
    channel.close();
  };
  await Promise.all(channels.map(drive));
  const perSecond = (calls * 1000) / (performance.now() - start);
  const { cpuMicros, rss } = await subject.usage();
  const cpuPerCall = (cpuMicros - before.cpuMicros) / calls;
  return { calls, perSecond, cpuPerCall, rss, replyBytes: sizes[0] ?? 0 };
}
