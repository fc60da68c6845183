import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

/** The ways in which a reply is lost after the seller has done the work. */
const losses: ((to: ServerResponse, answer: IncomingMessage, body: Buffer) => void)[] = [
  (to) => to.destroy(),
  (to) => to.writeHead(502).end('Bad Gateway'),
  (to, { statusCode = 200, headers }, body) => {
    to.writeHead(statusCode, { ...headers, 'content-length': body.length + 1 });
    to.write(body.subarray(0, body.length / 2), () => to.destroy());
  },
  // No answer at all, until the client gives up.
  () => {},
];

/** Forwards every request to `target` on loopback, and loses one reply in each five. */
export async function startLossyProxy(target: string) {
  const { port } = new URL(target);
  /** The bodies of the requests whose reply was lost. */
  const lost: string[] = [];
  let count = 0;

  async function forward(from: IncomingMessage, to: ServerResponse): Promise<void> {
    const sent = await buffer(from);
    const { method, url: path } = from;
    const headers = { ...from.headers, host: `127.0.0.1:${port}` };
    const upstream = request({ host: '127.0.0.1', port, method, path, headers, agent: false }).end(
      sent,
    );
    const [answer] = (await once(upstream, 'response')) as [IncomingMessage];
    const body = await buffer(answer);
    delete answer.headers['transfer-encoding'];

    // The lost one moves within its five, so that it falls on every step of a repeated pattern.
    const [group, place] = [Math.floor(count / 5), count++ % 5];
    if (place !== (group * 3) % 5) {
      to.writeHead(answer.statusCode ?? 200, answer.headers).end(body);
      return;
    }
    // Waiting out a time limit is slow, so that happens once.
    losses[lost.length === 3 ? 3 : lost.length % 3]!(to, answer, body);
    lost.push(sent.toString());
  }

  const server = createServer((from, to) => void forward(from, to).catch(() => to.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    lost,
    replies: () => count,
    close: () => server.close().closeAllConnections(),
  };
}
