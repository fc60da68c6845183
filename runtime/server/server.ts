import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Call, DispatchEnvironment, Dispatcher, Outcome } from '../dispatch/types.js';
import { apiKeyCheck } from './auth.js';
import { Calls } from './calls.js';
import type { Backend } from '../rpc/exchange.js';
import { Front } from './front.js';
import { assertPrivate, listenOn, type Listener } from './listen.js';
import { createLog } from './log.js';
import { mounts, type Mounts } from './mount.js';
import type { TransportOptions } from './options.js';
import { runMain } from './run.js';
import { readPort, readSettings, type Settings } from './settings.js';

export interface Server extends Mounts {
  /** For a main file: serves HTTP, or stdio with `--stdio`; takes `--dev`; drains on a signal. */
  run(args?: string[]): Promise<void>;
  /** Serves MCP and A2A on `HOST` and `PORT`. They lie at `/mcp` and `/a2a` under `url`. */
  listen(): Promise<{ url: string }>;
  /** Serves MCP on stdin and stdout, until stdin ends. */
  stdio(): Promise<void>;
  /** Runs the boot check and the migrations, once. Every way of serving does this first. */
  start(): Promise<void>;
  /** Calls a tool with no transport and no authentication. The typed client is built on this. */
  call(call: Call): Promise<Outcome>;
  /** Stops taking calls, waits for those that are running, and releases the database. */
  close(): Promise<void>;
}

interface Started {
  backend: Backend & { settings: Settings };
  calls: Calls;
  front: Front;
}

/** Whether the work finished in time. */
function finishesWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    void work.then(() => resolve(true)).finally(() => clearTimeout(timer));
  });
}

async function shutDown({ backend, calls }: Started, listener?: Listener): Promise<void> {
  const { settings, log, dispatcher } = backend;
  const drained = Promise.all([calls.drain(), listener?.close()]);
  if (!(await finishesWithin(settings.drainTimeoutMs, drained))) {
    log.warn('Closing with requests still unanswered');
    listener?.dropConnections();
  }
  // Lets stdio and a host app write the last replies.
  await nextTurn();
  await dispatcher.close();
}

/** Puts the transports in front of a dispatcher. Nothing is read or opened until first use. */
export function serveDispatcher(
  createDispatcher: (environment: DispatchEnvironment) => Dispatcher | Promise<Dispatcher>,
  options: TransportOptions,
): Server {
  const { env = process.env, onNotification } = options;
  const authentication = () => options.authenticate ?? apiKeyCheck(env);
  let mode = options.mode ?? 'production';
  let logStream: 'stdout' | 'stderr' = 'stdout';
  let listeningAt = 'http://localhost';
  let starting: Promise<Started> | undefined;
  let listening: Promise<Listener> | undefined;
  let closing: Promise<void> | undefined;

  async function boot(): Promise<Started> {
    const settings = readSettings(options, env);
    const authenticate = authentication();
    const log = options.logger ?? createLog(env, logStream);
    const publicUrl = () => settings.publicUrl ?? listeningAt;
    const dispatcher = await createDispatcher({ log, mode, env, publicUrl });
    try {
      await dispatcher.start();
    } catch (error) {
      await dispatcher.close();
      throw error;
    }
    const calls = new Calls(dispatcher, log);
    const backend = { settings, log, dispatcher, call: calls.call, onNotification };
    return { backend, calls, front: new Front(backend, calls, authenticate) };
  }

  function started(): Promise<Started> {
    return closing ? Promise.reject(new Error('The server is closed.')) : (starting ??= boot());
  }

  async function openPort() {
    const settings = readSettings(options, env);
    const port = readPort(env);
    assertPrivate(settings, authentication() !== undefined);
    const { front, backend } = await started();
    const opened = await listenOn(front, settings.host, port);
    listeningAt = opened.url;
    if (mode !== 'test' || backend.log.level !== 'silent') {
      for (const [label, text] of Object.entries({
        ...backend.dispatcher.banner?.(),
        ...options.banner,
      }))
        console.log(`${label}: ${text}`);
      console.log(`MCP listening on ${opened.url}/mcp (transport=streamable-http)`);
      console.log(`A2A listening on ${opened.url}/a2a`);
    }
    return opened;
  }

  async function stop(): Promise<void> {
    // Whoever asked for the start has been told if it failed.
    const parts = await starting?.catch(() => undefined);
    const opened = await listening?.catch(() => undefined);
    if (parts) await shutDown(parts, opened);
  }

  async function serve({ dev = false, stdio = false }): Promise<void> {
    if (dev) mode = 'dev';
    await (stdio ? server.stdio() : server.listen());
  }

  const server: Server = {
    // After close() the front is still the one to answer a mounted app's requests, with 503.
    ...mounts(async () => (await (starting ?? started())).front),
    run: (args = process.argv.slice(2)) => runMain({ serve, close: () => server.close() }, args),
    listen: async () => ({ url: (await (listening ??= openPort())).url }),
    async stdio() {
      logStream = 'stderr';
      const { serveStdio } = await import('./stdio.js');
      await serveStdio(started);
    },
    async start() {
      await started();
    },
    call: async (call) => (await started()).calls.call(call),
    close: () => (closing ??= stop()),
  };
  return server;
}
