import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Directory } from '../buyers/directory.js';
import type { Call, DispatchEnvironment, Dispatcher, Outcome } from '../dispatch/types.js';
import { Authentication } from './auth.js';
import { Calls } from './calls.js';
import { Front } from './front.js';
import { assertPrivate, listenOn, type Listener } from './listen.js';
import { createLog } from './log.js';
import { mounts, type Mounts } from './mount.js';
import type { TransportOptions } from './options.js';
import { audiencesOf } from './resource.js';
import { runMain } from './run.js';
import { type FrontBackend, readPort, readSettings, type Settings } from './settings.js';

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
  backend: FrontBackend;
  calls: Calls;
  front: Front;
  authentication: Authentication;
}

/** An AdCP agent's dispatcher keeps records of its buyers. */
type Served = Dispatcher & { directory?(): Directory };

/** Says what is in use, so that a setting that has slipped is seen at once. */
function banner({ backend, authentication }: Started, options: TransportOptions, url: string) {
  const inUse = {
    ...backend.dispatcher.banner?.(),
    Authentication: authentication.description,
    ...options.banner,
  };
  return [
    ...Object.entries(inUse).map(([label, text]) => `${label}: ${text}`),
    `MCP listening on ${url}/mcp (transport=streamable-http)`,
    `A2A listening on ${url}/a2a`,
  ].join('\n');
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
  createDispatcher: (environment: DispatchEnvironment) => Served | Promise<Served>,
  options: TransportOptions,
): Server {
  const { env = process.env, onNotification } = options;
  let mode = options.mode ?? 'production';
  let isStdio = false;
  let wantsPort = false;
  let listeningAt = 'http://localhost';
  let starting: Promise<Started> | undefined;
  let listening: Promise<Listener> | undefined;
  let closing: Promise<void> | undefined;
  let beside: { close(): Promise<void> } | undefined;

  /** Only a server that takes OAuth tokens loads the JOSE library. */
  async function loadOAuth(settings: Settings, log: Logger) {
    const { oauth } = settings;
    if (!oauth) return undefined;
    const { AccessTokens } = await import('./oauth.js');
    const tokens = new AccessTokens(oauth, () => audiencesOf(settings, listeningAt), log);
    return { issuer: oauth.issuer, tokens };
  }

  async function boot(): Promise<Started> {
    const settings = readSettings(options, env);
    const log = options.logger ?? createLog(env, isStdio ? 'stderr' : 'stdout');
    const publicUrl = () => settings.publicUrl ?? listeningAt;
    const { jsonLimits } = settings;
    const dispatcher = await createDispatcher({ log, mode, env, publicUrl, jsonLimits });
    const ways = {
      own: options.authenticate,
      oauth: await loadOAuth(settings, log),
      takesSignatures: dispatcher.signatures !== undefined,
    };
    const authentication = new Authentication(ways, env);
    try {
      // Before the database is made or changed, unless only the keys in it can tell.
      const mayHaveKeys = dispatcher.directory !== undefined;
      if (wantsPort) assertPrivate(settings, authentication.isOn || mayHaveKeys);
      await dispatcher.start();
      authentication.directory = dispatcher.directory?.();
    } catch (error) {
      await dispatcher.close();
      throw error;
    }
    // prom-client takes 40 ms and 9 MB to load, so only a server that can be scraped loads it.
    const canBeScraped = !isStdio && (settings.metricsKey !== undefined || !authentication.isOn);
    const metrics = canBeScraped
      ? new (await import('./metrics.js')).Metrics(dispatcher.gauges ?? [], log)
      : undefined;
    const calls = new Calls(dispatcher, log, metrics);
    const backend = { settings, log, dispatcher, call: calls.call, onNotification };
    const front = new Front(backend, calls, authentication);
    return { backend, calls, front, authentication };
  }

  function started(): Promise<Started> {
    return closing ? Promise.reject(new Error('The server is closed.')) : (starting ??= boot());
  }

  async function openPort() {
    const port = readPort(env);
    wantsPort = true;
    const parts = await started();
    const { settings, log } = parts.backend;
    assertPrivate(settings, parts.authentication.isOn);
    const opened = await listenOn(parts.front, settings, port);
    listeningAt = opened.url;
    if (mode !== 'test' || log.level !== 'silent') console.log(banner(parts, options, opened.url));
    return opened;
  }

  async function stop(): Promise<void> {
    await beside?.close();
    // Whoever asked for the start has been told if it failed.
    const parts = await starting?.catch(() => undefined);
    const opened = await listening?.catch(() => undefined);
    if (parts) await shutDown(parts, opened);
  }

  async function leave(): Promise<void> {
    if (mode === 'dev' || !(await listening?.catch(() => undefined)) || closing) return;
    const { calls, backend } = await started();
    calls.phase = 'leaving';
    await sleep(backend.settings.drainPeriodMs);
  }

  async function serve({ dev = false, stdio = false }): Promise<void> {
    if (dev) mode = 'dev';
    await (stdio ? server.stdio() : server.listen());
    if (dev && !stdio) beside = await options.besideDev?.();
  }

  const server: Server = {
    // After close() the front is still the one to answer a mounted app's requests, with 503.
    ...mounts(async () => (await (starting ?? started())).front),
    run: (args = process.argv.slice(2)) =>
      runMain({ serve, leave, close: () => server.close() }, args),
    listen: async () => ({ url: (await (listening ??= openPort())).url }),
    async stdio() {
      isStdio = true;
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
