import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type IncomingMessage, request, type ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

type Listener = (incoming: IncomingMessage, body: string, response: ServerResponse) => void;

/** Serves HTTPS on loopback with the certificate in `folder`. Gives the address. */
export async function serveTls(folder: string, listener: Listener): Promise<string> {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(folder, name)));
  const server = createServer({ key, cert }, (incoming, response) => {
    text(incoming).then(
      (body) => listener(incoming, body, response),
      () => response.destroy(),
    );
  });
  // The buyers share this process, and would race a timer that fires after their long compiles.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Passes requests on as a load balancer would, and shows each body pair to `observe` first. */
export function proxyTo(
  target: () => string,
  observe: (request: string, reply: string) => void,
): Listener {
  return ({ url = '/', method, headers }, body, response) => {
    const plain = { ...headers, 'accept-encoding': 'identity' };
    const relay = async (reply: IncomingMessage) => {
      const replyBody = await text(reply);
      observe(body, replyBody);
      response.writeHead(reply.statusCode!, reply.headers).end(replyBody);
    };
    request(target() + url, { method, headers: plain, agent: false }, (reply) => void relay(reply))
      .on('error', () => response.writeHead(502).end())
      .end(body);
  };
}
