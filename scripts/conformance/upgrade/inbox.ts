import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Delivery {
  body: string;
  signatureInput: string;
}

/** A buyer's webhook endpoint or an ad server, on loopback, which is down until `isUp` is set. */
export async function startInbox() {
  const server = createServer((request, response) => {
    const answer = (body: string) => {
      inbox.deliveries.push({ body, signatureInput: String(request.headers['signature-input']) });
      response.writeHead(inbox.isUp ? 200 : 503).end(request.url?.endsWith('/reports') ? '[]' : '');
    };
    text(request).then(answer, () => response.destroy());
  }).listen(0, '127.0.0.1');
  await once(server.unref(), 'listening');

  const inbox = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/webhook`,
    isUp: false,
    deliveries: [] as Delivery[],
    /** Waits for a call about this task or buy. */
    async about(id: string): Promise<Delivery> {
      for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(50)) {
        const found = inbox.deliveries.find(({ body }) => body.includes(id));
        if (found) return found;
      }
      assert.fail(`Nothing came for ${id}.`);
    },
  };
  return inbox;
}

export type Inbox = Awaited<ReturnType<typeof startInbox>>;
