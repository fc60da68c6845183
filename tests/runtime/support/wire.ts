// Plain HTTP, for what no well-behaved client would send.
import { once } from 'node:events';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import * as assert from 'uvu/assert';
import { toolServer } from './tools.js';

export const keys = { ADCP_API_KEYS: 'ann:key-a, bob:key:b,ann:key-a2' };
export const bearer = (key) => ({ authorization: `Bearer ${key}` });

export async function send(url, { method = 'GET', body, ...options } = {}) {
  const sent = request(url, { method, ...options }).end(body);
  const [response] = await once(sent, 'response');
  const text = Buffer.concat(await response.toArray()).toString();
  const { statusCode: status, headers } = response;
  const isJson = headers['content-type'] === 'application/json' && text !== '';
  return { status, headers, text, json: isJson ? JSON.parse(text) : undefined };
}

export function post(url, message, headers = {}, signal) {
  const isRaw = typeof message === 'string' || message instanceof Uint8Array;
  return send(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: isRaw ? message : JSON.stringify(message),
    signal,
  });
}

export const rpc = (method, params, id = 1) => ({ jsonrpc: '2.0', id, method, params });
export const call = (name, input = {}, id = 1) => rpc('tools/call', { name, arguments: input }, id);

/** A message and its headers as MCP 2026-07-28 sends them. */
export function modern(message) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const headers = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': message.method };
  if (message.params?.name) headers['mcp-name'] = message.params.name;
  return [{ ...message, params: { ...message.params, _meta } }, headers];
}

/** A test body that gets a listening server of the test tools. */
export function served(options, body) {
  return async () => {
    const { server, events } = toolServer(options);
    try {
      const { url } = await server.listen();
      await body({ server, events, url, mcp: `${url}/mcp`, a2a: `${url}/a2a` });
    } finally {
      await server.close();
    }
  };
}

export async function until(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < 3000, `Still not true: ${condition}`);
    await sleep(10);
  }
}

export function rejection(promise) {
  return promise.then(
    (value) => assert.unreachable(`Expected a rejection, not ${JSON.stringify(value)}`),
    (error) => error,
  );
}
