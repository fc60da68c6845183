import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { SettingError } from '../base/errors.js';
import type { Seller } from '../model/services.js';
import { consolePort, consoleUrl, isLoopback } from '../staff/addresses.js';
import { MINUTES_VALID, signInLink } from '../staff/passes.js';
import { userName } from '../staff/record.js';
import { createApp } from './app.js';
import { readProvider } from './provider.js';

export interface RunningConsole {
  url: string;
  close(): Promise<void>;
}

/** Serves the staff console on its own port, and prints where. */
export async function serveConsole(
  seller: Seller,
  env: NodeJS.ProcessEnv,
  port = consolePort(env),
): Promise<RunningConsole> {
  const host = env.CONSOLE_HOST?.trim() || '127.0.0.1';
  const provider = readProvider(env);
  const site = new URL(consoleUrl(env));
  if (site.protocol === 'http:' && !isLoopback(site)) {
    throw new SettingError('CONSOLE_URL must be https, unless it names this machine.');
  }

  const http = createServer();
  await once(http.listen(port, host), 'listening').catch((cause: Error) => {
    const remedy = 'Set CONSOLE_PORT to a free port, and check CONSOLE_HOST.';
    throw new SettingError(`The console cannot start: ${cause.message}. ${remedy}`, { cause });
  });
  if (!env.CONSOLE_URL) site.port = String((http.address() as AddressInfo).port);
  const app = createApp({ seller, env, site, provider });
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  http.on('request', (request, response) => void listener(request, response));

  const printed = [`Staff console on ${site.origin}`];
  // Others may read the log of a console that is shared.
  if (!provider && isLoopback(site)) {
    const link = await signInLink(seller.db, site.origin, userName(env));
    printed.push(`Sign in within ${MINUTES_VALID.link} minutes: ${link}`);
  }
  console.log(printed.join('\n'));
  return {
    url: site.origin,
    async close() {
      http.close().closeAllConnections();
      await once(http, 'close');
    },
  };
}

/** Beside `npm run dev`. Another project's console may have the usual port, so any will then do. */
export function serveBesideDev(seller: Seller, env: NodeJS.ProcessEnv): Promise<RunningConsole> {
  return serveConsole(seller, env).catch((error: Error) => {
    const isTaken = (error.cause as NodeJS.ErrnoException | undefined)?.code === 'EADDRINUSE';
    if (isTaken && !env.CONSOLE_PORT && !env.CONSOLE_URL) return serveConsole(seller, env, 0);
    throw error;
  });
}
