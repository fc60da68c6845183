import type { Backend, Endpoint, Reply, Sender } from '../server/exchange.js';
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
} from '../server/json-rpc.js';
import { needsCredentials, refuse } from '../server/refusals.js';
import { adcpProfile, agentCard } from './card.js';
import { readInvocation } from './invocation.js';
import { RecentTasks } from './recent-tasks.js';
import { finishedTask, taskJson, type A2aVersion } from './task.js';

const sendMethods = { '1.0': 'SendMessage', '0.3': 'message/send' };

const errors = {
  push: { code: -32003, message: 'A2A push notifications are not supported.' },
  continuation: { code: -32004, message: 'Each task is one call and cannot be continued.' },
  version: { code: -32009, message: 'A2A-Version must be 1.0 or 0.3.' },
  header: { code: rpcCodes.methodNotFound, message: 'SendMessage needs A2A-Version: 1.0.' },
};

/** A2A reads a missing version as 0.3, and ignores the patch number. */
function versionOf({ headers }: Sender): A2aVersion | undefined {
  const version = String(headers['a2a-version'] || '0.3').replace(/^(\d+\.\d+)\.\d+$/, '$1');
  return version === '1.0' || version === '0.3' ? version : undefined;
}

function activatesProfile({ headers }: Sender): boolean {
  const requested = headers['a2a-extensions'];
  if (typeof requested !== 'string') return false;
  return requested.split(',').some((uri) => uri.trim() === adcpProfile);
}

export function a2aEndpoint(backend: Backend): Endpoint {
  const { dispatcher } = backend;
  const recent = new RecentTasks();

  async function send(id: RequestId, params: unknown, version: A2aVersion, sender: Sender) {
    const invalid = (message: string) =>
      rpcError(200, id, { code: rpcCodes.invalidParams, message });
    const isProfileActive = dispatcher.isAdcp && activatesProfile(sender);
    const invocation = readInvocation(params, isProfileActive);
    if (typeof invocation === 'string') return invalid(invocation);
    const { skill: tool, contextId, taskId, pushConfig } = invocation;
    if (needsCredentials(backend, tool, sender)) return refuse(backend, 'AUTH_MISSING', id);
    if (dispatcher.access(tool) === 'unknown')
      return invalid(`Unknown skill: ${tool.slice(0, 128)}`);

    // AdCP's 0.3 buyers put their webhook in A2A's setting, and name the last task in each message.
    const isAdcpDialect = dispatcher.isAdcp && version === '0.3';
    if (!isAdcpDialect && pushConfig) return rpcError(200, id, errors.push);
    if (!isAdcpDialect && taskId) return rpcError(200, id, errors.continuation);
    const input = pushConfig
      ? { push_notification_config: pushConfig, ...invocation.input }
      : invocation.input;

    const { caller, onCancel } = sender;
    const task = finishedTask(await backend.call({ tool, input, caller, onCancel }), contextId);
    if (caller) recent.add(caller, task);
    const json = taskJson(task, version);
    const reply = rpcResult(id, version === '1.0' ? `{"task":${json}}` : json);
    if (isProfileActive) reply.headers = { 'a2a-extensions': adcpProfile };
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
