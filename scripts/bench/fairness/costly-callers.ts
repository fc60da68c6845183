// What one caller can do to cost the server most. Each goes on, whatever the answers, until stopped.
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { schemaUri } from '../../../runtime/advertise/schemas.js';
import { mcpCall } from '../server/workloads.js';

export const otherKey = 'other-key-0123456789abcdef';

export interface Scene {
  port: number;
  signal: AbortSignal;
  /** Takes each answer's HTTP status. */
  note(status: number): void;
}

const rpc = (body: object) => ({ jsonrpc: '2.0', id: 1, ...body });
const bytesOf = (message: unknown) => Buffer.from(JSON.stringify(message));
const keys = (count: number, from = 0) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`k${from + index}`, 0]));

function open({ port, signal }: Scene, bytes: number, key: string | undefined, agent?: Agent) {
  const headers = {
    'content-type': 'application/json',
    'content-length': bytes,
    ...(key && { authorization: `Bearer ${key}` }),
  };
  return request({ host: '127.0.0.1', port, path: '/mcp', method: 'POST', headers, agent, signal });
}

function flood(connections: number, message: () => unknown, key?: string) {
  return () => {
    const body = bytesOf(message());
    return async (scene: Scene) => {
      const agent = new Agent({ keepAlive: true });
      const repeat = async () => {
        while (!scene.signal.aborted) {
          const sent = open(scene, body.length, key, agent).on('error', () => {});
          try {
            const [response] = await once(sent.end(body), 'response');
            scene.note(response.statusCode);
            await once(response.resume(), 'end');
            // An early answer frees the connection only once the upload is over.
            if (!sent.writableFinished) await once(sent, 'close');
            // Or the generator would take the cores that the server is measured on.
            if (response.statusCode !== 200) await sleep(20);
          } catch {
            await sleep(20);
          }
        }
      };
      await Promise.all(Array.from({ length: connections }, repeat));
      agent.destroy();
    };
  };
}

function stall(uploads: number, key?: string) {
  return () => {
    const body = Buffer.alloc(4 * 1024 * 1024 - 1, ' ');
    return async (scene: Scene) => {
      for (let count = 0; count < uploads && !scene.signal.aborted; count++) {
        open(scene, body.length + 1, key, new Agent({ keepAlive: true }))
          .on('error', () => {})
          .on('response', ({ statusCode = 0 }) => scene.note(statusCode))
          .write(body);
        await sleep(5);
      }
      if (!scene.signal.aborted) await once(scene.signal, 'abort');
    };
  };
}

const listWith = (params: object) => rpc({ method: 'resources/list', params });
const productsWith = (more: object) =>
  rpc(mcpCall('get_products', { buying_mode: 'wholesale', ...more }).body);
const idempotency_key = 'the-same-key-each-time';

/** Each prepares its bytes, and gives the function that sends them. */
export const costlyCallers: Record<string, () => (scene: Scene) => Promise<void>> = {
  'No key: 4 connections post 400,000 keys': flood(4, () => listWith(keys(400_000))),
  'No key: 32 connections post 64 kB of keys': flood(32, () => productsWith(keys(6000))),
  'No key: 400 uploads stop a byte short': stall(400),
  'No key: batches of 20 `tools/list`': flood(16, () =>
    Array(20).fill(rpc({ method: 'tools/list' })),
  ),
  'A wrong key on 32 connections': flood(32, () => productsWith({}), 'wrong'),
  'A key: 400 uploads stop a byte short': stall(400, otherKey),
  'A key: 8 connections post 400,000 keys': flood(8, () => listWith(keys(400_000)), otherKey),
  'A key: 8 connections post as many keys as are allowed': flood(
    8,
    () => {
      const unknown = Array.from({ length: 9900 }, (_, index) => keys(9, index * 9));
      return productsWith({ idempotency_key, unknown });
    },
    otherKey,
  ),
  'A key: 32 connections read the largest schema': flood(
    32,
    () => rpc({ method: 'resources/read', params: { uri: schemaUri('get_products', 'output') } }),
    otherKey,
  ),
};
