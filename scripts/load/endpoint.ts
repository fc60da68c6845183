import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** A JSON endpoint on loopback, such as an ad server or a webhook receiver. Returns its URL. */
export async function endpoint<Body>(
  answer: (body: Body, method: string) => Promise<[status: number, body?: unknown]>,
  host = '127.0.0.1',
): Promise<string> {
  const server = createServer((request, response) => {
    void json(request)
      .then((body) => answer(body as Body, request.method!))
      .then(
        ([status, body]) => response.writeHead(status).end(JSON.stringify(body)),
        () => response.destroy(),
      );
  });
  server
    .on('connection', (socket) => socket.unref())
    .listen(0, host)
    .unref();
  await once(server, 'listening');
  return `http://${host}:${(server.address() as AddressInfo).port}`;
}
