import { adcpProfile } from '../adcp/protocol/profile.js';
import { isRecord, recordOf, recordsOf } from '../json.js';
import type { Transport, TransportSettings } from './connection.js';
import { ToolCallError, TransportError } from './errors.js';
import { Handshake } from './handshake.js';
import type { JsonRpc, Message } from './json-rpc.js';

interface A2aEndpoint {
  endpoint: URL;
  isLegacy: boolean;
  /** Whether the agent has AdCP's extension of A2A. */
  isExtended: boolean;
}

const accept = 'application/json';
const extension = adcpProfile.a2aExtension!.uri;

/** Speaks A2A 1.0 where the agent's card lists it, and otherwise 0.3. */
export function overA2a(
  url: URL,
  rpc: JsonRpc,
  { protocolVersion, timeoutMs }: TransportSettings,
): Transport {
  async function readCard(): Promise<Message> {
    // Beside the endpoint, as under a mount's prefix; below it; and at the root.
    const places = ['.', `${url.pathname.replace(/\/$/, '')}`, ''].map(
      (folder) => new URL(`${folder}/.well-known/agent-card.json`, url).href,
    );
    for (const place of new Set(places)) {
      const signal = AbortSignal.timeout(timeoutMs);
      const { response, message } = await rpc.send(new URL(place), {
        method: 'GET',
        headers: { accept },
        signal,
      });
      const { ok, status } = response;
      if (ok && message) return message;
      if (status === 429 || status > 500) {
        throw new TransportError(`${place} answered HTTP ${status}.`, {
          status,
          recovery: 'transient',
        });
      }
    }
    return {};
  }

  const route = new Handshake(async (): Promise<A2aEndpoint> => {
    const card = await readCard();
    const current = recordsOf(card['supportedInterfaces']).find(
      (each) =>
        each['protocolBinding'] === 'JSONRPC' && String(each['protocolVersion']).startsWith('1.'),
    );
    const isLegacy = protocolVersion ? protocolVersion === '0.3' : !current;
    // A card may name the path, and never another host: the credentials are for this one.
    const named = URL.parse(String((isLegacy ? card : current)?.['url']));
    const endpoint = new URL(url);
    if (url.pathname === '/' && named) endpoint.pathname = named.pathname;
    const extensions = recordsOf(recordOf(card['capabilities'])['extensions']);
    return {
      endpoint,
      isLegacy,
      isExtended: !isLegacy && extensions.some(({ uri }) => uri === extension),
    };
  });

  return {
    async call({ name: skill, response }, request, signal) {
      const { endpoint, isLegacy, isExtended } = await route.get(signal);
      const data = isExtended ? { skill, input: request } : { skill, parameters: request };
      const messageId = crypto.randomUUID();
      const message = isLegacy
        ? { kind: 'message', messageId, role: 'user', parts: [{ kind: 'data', data }] }
        : { messageId, role: 'ROLE_USER', parts: [{ data }] };
      const params = { message, ...(isLegacy && { configuration: { blocking: true } }) };
      const method = isLegacy ? 'message/send' : 'SendMessage';
      const headers = {
        accept,
        ...(!isLegacy && { 'a2a-version': '1.0' }),
        ...(isExtended && { 'a2a-extensions': extension }),
      };
      const { result } = await rpc.post(endpoint, headers, method, params, signal);
      const reply = replyOf(result, response?.schema?.isObject !== false);
      // In 0.3 a data part holds only an object, so any other value comes as its `result`.
      const isWrapped = isLegacy && response?.schema?.isObject === false && isRecord(reply);
      return isWrapped && Object.keys(reply).join() === 'result' ? reply['result'] : reply;
    },
  };
}

const failedStates = new Set(['failed', 'rejected', 'canceled']);
const interimStates = new Set(['submitted', 'working', 'input-required', 'auth-required']);

/** A tool's reply out of an A2A task or message, in the form of either version. */
export function replyOf(result: Message, isObject: boolean): unknown {
  const task = recordOf(result['task'] ?? result['message'] ?? result);
  const status = recordOf(task['status']);
  const state = String(status['state'])
    .replace(/^TASK_STATE_/, '')
    .toLowerCase()
    .replaceAll('_', '-');
  const said = recordsOf(recordOf(status['message'] ?? task)['parts']);
  const artifacts = recordsOf(task['artifacts']).map(({ parts }) => recordsOf(parts));
  const dataOf = (parts: Message[] = []) =>
    parts
      .map(({ data }) => data)
      .filter((data) => (isObject ? isRecord(data) : data !== undefined));
  const prose = [...said, ...artifacts.flat()]
    .map(({ text }) => text)
    .find((text) => typeof text === 'string');

  if (failedStates.has(state)) {
    const replies = dataOf([...artifacts.flat(), ...said]);
    const reason = prose ?? recordOf(replies[0])['message'];
    throw new ToolCallError(
      typeof reason === 'string' ? reason : `The task is ${state}.`,
      ...replies,
    );
  }
  if (interimStates.has(state)) {
    const envelope = {
      task_id: task['id'],
      context_id: task['contextId'],
      ...(prose && { message: prose }),
    };
    return { ...envelope, ...recordOf(dataOf(said)[0]), status: state };
  }
  // Earlier data parts of the artifact are progress that the last one replaces.
  const delivered = dataOf(artifacts[0]);
  return delivered.length > 0 ? delivered.at(-1) : dataOf(said)[0];
}
