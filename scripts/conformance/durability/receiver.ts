import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Reply } from './replica.js';

export interface Delivery {
  idempotency_key: string;
  operation_id: string;
  task_id: string;
  result: Reply;
}

const REFUSE_ONE_IN = 10;

/** A buyer's webhook endpoint on loopback. It refuses some deliveries, so that they are retried. */
export async function startReceiver() {
  const accepted = new Map<string, Delivery[]>();
  let received = 0;
  const server = createServer((request, response) => {
    const accept = (delivery: Delivery) => {
      if (++received % REFUSE_ONE_IN === 0) return response.writeHead(503).end();
      const earlier = accepted.get(delivery.operation_id) ?? [];
      accepted.set(delivery.operation_id, [...earlier, delivery]);
      return response.end();
    };
    // A replica may be killed in the middle of a body.
    (json(request) as Promise<Delivery>).then(accept, () => response.destroy());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/webhook`,
    /** By `operation_id`. */
    accepted,
    close: () => server.close(),
  };
}
