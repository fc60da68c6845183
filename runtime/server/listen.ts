import { once } from 'node:events';
import { createServer, type Server as HttpServer } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { howToAuthenticate } from './auth.js';
import { notFound, type Front } from './front.js';
import { isLoopback } from './hosts.js';
import { fromNode, sendToNode } from './node-http.js';
import type { Settings } from './settings.js';

const listenFailures: Record<string, string> = {
  EADDRINUSE: 'the port is in use. Stop the other program, or set PORT to a free port.',
  EACCES: 'permission was denied. Set PORT to 1024 or above.',
  EADDRNOTAVAIL: 'HOST is not an address of this machine.',
  ENOTFOUND: 'HOST is not a known name.',
};

/** A proxy can make a loopback port public, so the public names count as well as the address. */
export function assertPrivate(
  { host, hostnames, loopbackOnly }: Settings,
  hasAuthentication: boolean,
): void {
  const exposed = [host, ...hostnames].find((name) => !isLoopback(name));
  if (exposed === undefined) return;
  if (!hasAuthentication) {
    throw new Error(`Refusing to serve ${exposed} without authentication. ${howToAuthenticate}`);
  }
  if (loopbackOnly) throw new Error(`Refusing to serve ${exposed}. ${loopbackOnly}`);
}

export interface Listener {
  url: string;
  /** Takes no more connections, and resolves when the open ones have been answered. */
  close(): Promise<unknown>;
  dropConnections(): void;
}

function listenerFor(http: HttpServer, url: string): Listener {
  const sockets = new Set<Socket>();
  http.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  return {
    url,
    close() {
      // Node would wait for a connection that was opened ahead of need and has sent nothing.
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
      return new Promise((resolve) => http.close(resolve));
    },
    dropConnections: () => http.closeAllConnections(),
  };
}

let batch: Promise<void> | undefined;

/**
 * Resolves for all the requests that arrive in one turn of the event loop together. They then take
 * each step side by side, while its code is still in the processor's caches.
 */
function withOthers(): Promise<void> {
  return (batch ??= new Promise((resolve) => {
    setImmediate(() => {
      batch = undefined;
      resolve();
    });
  }));
}

export async function listenOn(front: Front, settings: Settings, port: number): Promise<Listener> {
  const { host } = settings;
  const timeouts = {
    keepAliveTimeout: settings.keepAliveMs,
    headersTimeout: 20_000,
    requestTimeout: 60_000,
    // By default Node looks for late requests only every 30 s.
    connectionsCheckingInterval: 1000,
  };
  const http = createServer(timeouts, (request, response) => {
    const incoming = fromNode(request, response);
    // With the port to itself, the server's base address works for MCP clients as it does for A2A.
    const isCall = incoming.method === 'POST' || incoming.method === 'OPTIONS';
    if (incoming.path === '' && isCall) incoming.path = '/mcp';
    void withOthers()
      .then(() => front.respond(incoming))
      .then((reply) => {
        if (front.isLeaving) response.setHeader('connection', 'close');
        sendToNode(response, reply ?? notFound());
      });
  });
  const hostInUrl = host.includes(':') ? `[${host}]` : host;
  try {
    await once(http.listen(port, host), 'listening');
  } catch (cause) {
    const { code = '', message } = cause as NodeJS.ErrnoException;
    const reason = listenFailures[code] ?? message;
    throw new Error(`Cannot listen on ${hostInUrl}:${port}: ${reason}`, { cause });
  }
  return listenerFor(http, `http://${hostInUrl}:${(http.address() as AddressInfo).port}`);
}
