import { type Backend, callFrom, type Endpoint, type Reply, type Sender } from '../rpc/exchange.js';
import {
  acceptNotification,
  invalidRequest,
  isNotification,
  isRequestId,
  isRpcMessage,
  rpcCodes,
  rpcError,
  rpcResult,
  type RequestId,
  type RpcMessage,
} from '../rpc/json-rpc.js';
import { needsCredentials, refuse } from '../rpc/refusals.js';
import { agentCard } from './card.js';
import { readInvocation } from './invocation.js';
import { RecentTasks } from './recent-tasks.js';
import { finishedTask, taskJson, type A2aVersion } from './task.js';

const sendMethods = { '1.0': 'SendMessage', '0.3': 'message/send' };

const errors = {
  unknownTask: { code: -32001, message: 'Task not found.' },
  push: { code: -32003, message: 'A2A push notifications are not supported.' },
  continuation: { code: -32004, message: 'Each task is one call and cannot be continued.' },
  version: { code: -32009, message: 'A2A-Version must be 1.0 or 0.3.' },
  header: { code: rpcCodes.methodNotFound, message: 'SendMessage needs A2A-Version: 1.0.' },
};

/** A2A reads a missing version as 0.3, and ignores the patch number. */
function versionOf({ headers, target }: Sender): A2aVersion | undefined {
  const asked = headers['a2a-version'] || versionInQuery(target) || '0.3';
  const version = String(asked).replace(/^(\d+\.\d+)\.\d+$/, '$1');
  return version === '1.0' || version === '0.3' ? version : undefined;
}

function versionInQuery(target = ''): string | undefined {
  const start = target.indexOf('?');
  if (start < 0) return undefined;
  const parameters = [...new URLSearchParams(target.slice(start))];
  return parameters.find(([name]) => name.toLowerCase() === 'a2a-version')?.[1];
}

function activates({ headers }: Sender, extension: string): boolean {
  const requested = headers['a2a-extensions'];
  if (typeof requested !== 'string') return false;
  return requested.split(',').some((uri) => uri.trim() === extension);
}

export function a2aEndpoint(backend: Backend): Endpoint {
  const { dispatcher } = backend;
  const { profile } = dispatcher;
  const extension = profile.a2aExtension?.uri;
  const recent = new RecentTasks();

  async function send(id: RequestId, params: unknown, version: A2aVersion, sender: Sender) {
    const invalid = (message: string) =>
      rpcError(200, id, { code: rpcCodes.invalidParams, message });
    const isExtended = extension !== undefined && activates(sender, extension);
    const invocation = readInvocation(params, isExtended);
    if (typeof invocation === 'string') return invalid(invocation);
    const { skill: tool, contextId, taskId, pushConfig } = invocation;
    if (needsCredentials(backend, tool, sender)) return refuse(backend, 'AUTH_MISSING', id);
    if (dispatcher.access(tool) === 'unknown')
      return invalid(`Unknown skill: ${tool.slice(0, 128)}`);

    const withWebhook = version === '0.3' ? profile.withA2aWebhook : undefined;
    if (!withWebhook && pushConfig) return rpcError(200, id, errors.push);
    if (!withWebhook && taskId) {
      const isKnown = recent.of(sender.caller).some((task) => task.id === taskId);
      return rpcError(200, id, isKnown ? errors.continuation : errors.unknownTask);
    }
    const input = pushConfig ? withWebhook?.(invocation.input, pushConfig) : invocation.input;

    const call = callFrom(sender, tool, input);
    if (pushConfig) call.a2aWebhook = pushConfig;
    const task = finishedTask(await backend.call(call), contextId);
    if (sender.caller) recent.add(sender.caller, task);
    const json = taskJson(task, version);
    const reply = rpcResult(id, version === '1.0' ? `{"task":${json}}` : json);
    if (isExtended) reply.headers = { 'a2a-extensions': extension };
    return reply;
  }

  async function askSdk(message: RpcMessage, version: A2aVersion, { caller }: Sender) {
    if (!caller) return refuse(backend, 'AUTH_MISSING', message.id);
    const { answerWithSdk } = await import('./sdk.js');
    return answerWithSdk(message, version, agentCard(backend, '', false), recent.of(caller));
  }

  return (message, sender): Reply | Promise<Reply> => {
    if (!isRpcMessage(message)) return invalidRequest();
    if (isNotification(message)) return acceptNotification(backend, message, sender);
    const { id, method, params } = message;
    if (!isRequestId(id)) return invalidRequest();
    const version = versionOf(sender);
    if (!version) return rpcError(200, id, errors.version);
    if (method === sendMethods[version]) return send(id, params, version, sender);
    if (method === sendMethods['1.0']) return rpcError(200, id, errors.header);
    return askSdk(message, version, sender);
  };
}
