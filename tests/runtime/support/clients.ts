// The official clients, each behind the same small interface.
import { SendMessageRequest, Task } from '@a2a-js/sdk';
import * as a2a1 from '@a2a-js/sdk/client';
import * as mcp2 from '@modelcontextprotocol/client';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as Http1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import * as a2a03 from 'a2a-sdk-0.3/client';
import { bearer } from './wire.js';

const info = { name: 'test', version: '1' };
const pinned = { versionNegotiation: { mode: { pin: '2026-07-28' } } };

export const mcpClients = [
  { title: 'MCP 1.x', create: () => new Client1(info), Http: Http1, wraps: true },
  { title: 'MCP 2.x', create: () => new mcp2.Client(info), wraps: true },
  { title: 'MCP 2.x on 2026-07-28', create: () => new mcp2.Client(info, pinned), wraps: false },
].map(({ Http = mcp2.StreamableHTTPClientTransport, ...kind }) => ({
  ...kind,
  connect: async (url, key) => {
    const client = kind.create();
    await client.connect(new Http(new URL(url), { requestInit: { headers: bearer(key) } }));
    return client;
  },
}));

function connectA2a({ ClientFactory, JsonRpcTransportFactory }, url, key) {
  const fetchImpl = (target, init) =>
    fetch(target, { ...init, headers: { ...init.headers, ...bearer(key) } });
  const transports = [new JsonRpcTransportFactory({ fetchImpl })];
  return new ClientFactory({ transports }).createFromUrl(url);
}

/** `send` and `get` give a task in its wire form. */
export const a2aClients = [
  {
    title: 'A2A 1.x',
    states: { completed: 'TASK_STATE_COMPLETED', failed: 'TASK_STATE_FAILED' },
    wraps: false,
    connect: async (url, key) => {
      const client = await connectA2a(a2a1, url, key);
      const send = async (skill, input, extra) => {
        const parts = [{ text: 'ignored' }, { data: { skill, input } }];
        const message = { messageId: 'm', role: 'ROLE_USER', parts, ...extra };
        return Task.toJSON(await client.sendMessage(SendMessageRequest.fromJSON({ message })));
      };
      return { client, send, get: async (id) => Task.toJSON(await client.getTask({ id })) };
    },
  },
  {
    title: 'A2A 0.3',
    states: { completed: 'completed', failed: 'failed' },
    wraps: true,
    connect: async (url, key) => {
      const client = await connectA2a(a2a03, url, key);
      const send = (skill, parameters, extra) => {
        const parts = [{ kind: 'data', data: { skill, parameters } }];
        const message = { kind: 'message', messageId: 'm', role: 'user', parts, ...extra };
        return client.sendMessage({ message });
      };
      return { client, send, get: (id) => client.getTask({ id }) };
    },
  },
];

export const dataOf = (task) => task.artifacts[0].parts[0].data;
