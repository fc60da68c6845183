// Plays one costly caller against a seller until it is killed. Arguments: its name, and the URL.
import { randomUUID } from 'node:crypto';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { schemaUri } from '../../../runtime/advertise/schemas.js';
import {
  account,
  banner,
  bearer,
  type Bought,
  brand,
  call,
  display,
  format_id,
  keyed,
  order,
  post,
  toolCall,
} from '../../load/buyer.js';
import { endpoint } from '../../load/endpoint.js';

/** Without it, this process would take the cores that the server is measured on. */
const PAUSE_AFTER_REFUSAL_MS = 20;

const [name = '', url = ''] = process.argv.slice(2);
const count = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));
const keys = (length: number, from = 0) =>
  Object.fromEntries(count(length, (index) => [`k${from + index}`, 0]));
const ready = () => process.send!('ready');

function forever(connections: number, work: () => Promise<unknown>): void {
  ready();
  const repeat = async () => {
    for (;;) await work().catch(() => sleep(PAUSE_AFTER_REFUSAL_MS));
  };
  for (let connection = 0; connection < connections; connection++) void repeat();
}

async function drained(path: string, buyer: string | undefined, body: string): Promise<void> {
  const response = await post(url + path, buyer, body);
  await response.body?.pipeTo(new WritableStream());
  if (!response.ok) await sleep(PAUSE_AFTER_REFUSAL_MS);
}

const rpc = (method: string, params: object, id = 1) => ({ jsonrpc: '2.0', id, method, params });

const callers: Record<string, () => void | Promise<void>> = {
  formats() {
    const long = { ...format_id, agent_url: `https://a.example/${'a'.repeat(1_000_000)}` };
    const sync = keyed({ creatives: [{ ...banner('long'), format_id: long }] });
    const item = { ...display, creative_assignments: [{ creative_id: 'long' }] };
    const orderOf = (formats: number, packages: number) =>
      order({
        packages: count(packages, () => ({ ...item, format_ids: count(formats, () => format_id) })),
      });
    forever(1, async () => {
      await call(url, 'b', 'sync_creatives', sync);
      await call(url, 'b', 'create_media_buy', orderOf(5000, 1));
      await call(url, 'b', 'create_media_buy', orderOf(100, 100));
    });
  },

  async contexts() {
    const packages = count(15, () => ({ ...display, context: { note: 'x'.repeat(60_000) } }));
    for (let buy = 0; buy < 30; buy++)
      await call(url, 'b', 'create_media_buy', order({ packages }));
    forever(4, async () => {
      await call(url, 'b', 'create_media_buy', order({ context: { note: 'x'.repeat(3_900_000) } }));
      await call(url, 'b', 'get_media_buys', { account, status_filter: 'pending_creatives' });
    });
  },

  keys() {
    const body = JSON.stringify(rpc('resources/list', keys(400_000)));
    forever(4, () => drained('/mcp', undefined, body));
  },

  uploads() {
    const body = Buffer.alloc(4_000_000 - 1, ' ');
    const { hostname, port } = new URL(url);
    const head = `POST /mcp HTTP/1.1\r\nHost: ${hostname}\r\nContent-Type: application/json\r\nContent-Length: ${body.length + 1}\r\n\r\n`;
    const upload = () =>
      new Promise((closed) => {
        const socket = connect(Number(port), hostname)
          .on('error', () => {})
          .on('close', closed)
          .resume();
        socket.write(head);
        socket.write(body);
      });
    forever(400, () => upload().then(() => sleep(2000)));
  },

  batches() {
    const body = JSON.stringify(count(20, (id) => rpc('tools/list', {}, id)));
    forever(4, () => drained('/mcp', undefined, body));
  },

  anonymous() {
    const body = toolCall('get_products', { buying_mode: 'wholesale' });
    forever(20, () => drained('/mcp', undefined, body));
  },

  async webhooks() {
    const silent = await endpoint(() => new Promise(() => {}), '127.0.0.2');
    const reporting_webhook = { url: silent, authentication: bearer, reporting_frequency: 'daily' };
    for (let buy = 0; buy < 640; buy++) {
      const { media_buy_id } = await call<Bought>(
        url,
        'b',
        'create_media_buy',
        order({ reporting_webhook }),
      );
      await call(url, 'b', 'update_media_buy', keyed({ media_buy_id, canceled: true }));
    }
    forever(1, () => sleep(1000));
  },

  async a2a() {
    const packages = count(15, () => ({ ...display, context: { note: 'x'.repeat(60_000) } }));
    const { media_buy_id } = await call<Bought>(url, 'b', 'create_media_buy', order({ packages }));
    const data = { skill: 'get_media_buys', input: { media_buy_ids: [media_buy_id] } };
    const message = {
      kind: 'message',
      role: 'user',
      messageId: 'm',
      parts: [{ kind: 'data', data }],
    };
    const body = JSON.stringify(rpc('message/send', { message }));
    forever(4, () => drained('/a2a', 'b', body));
  },

  allowedKeys() {
    const unknown = count(9900, (index) => keys(9, (index % 2200) * 9));
    const body = toolCall('get_products', keyed({ buying_mode: 'wholesale', unknown }));
    forever(8, () => drained('/mcp', 'b', body));
  },

  accounts() {
    const accounts = count(900, (index) => ({
      brand,
      operator: `n${index}.example`,
      billing: 'operator',
      ...keys(100, (index % 190) * 100),
    }));
    const body = toolCall('sync_accounts', { idempotency_key: 'KEY', accounts });
    forever(4, () => drained('/mcp', 'b', body.replace('KEY', randomUUID())));
  },

  schema() {
    const body = JSON.stringify(
      rpc('resources/read', { uri: schemaUri('get_products', 'output') }),
    );
    forever(32, () => drained('/mcp', 'b', body));
  },
};

await callers[name]!();
