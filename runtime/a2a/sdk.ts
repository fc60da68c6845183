import { AgentCard, Task } from '@a2a-js/sdk';
import { LegacyJsonRpcTransportHandler } from '@a2a-js/sdk/compat/v0_3/server';
import { UnsupportedOperationError } from '@a2a-js/sdk/errors';
import {
  DefaultRequestHandler,
  InMemoryTaskStore,
  JsonRpcTransportHandler,
  ServerCallContext,
} from '@a2a-js/sdk/server';
import { type JsonObject, recordOf } from '../json.js';
import type { Reply } from '../rpc/exchange.js';
import { rpcError, type RpcMessage } from '../rpc/json-rpc.js';
import { taskJson, type A2aVersion, type FinishedTask } from './task.js';

const unsupported = () => Promise.reject(new UnsupportedOperationError('The task is over.'));

/** Has the official SDK answer a method that runs no tool, over one caller's recent tasks. */
export async function answerWithSdk(
  message: RpcMessage,
  version: A2aVersion,
  card: JsonObject,
  tasks: readonly FinishedTask[],
): Promise<Reply> {
  const context = new ServerCallContext({ requestedVersion: version });
  const store = new InMemoryTaskStore();
  const { id: wanted, includeArtifacts } = recordOf(message.params);
  const isList = message.method === 'ListTasks';
  // Reading a stored reply back is the costly part, so it is done only where it will be sent.
  const sendsData = isList
    ? includeArtifacts === true
    : /^(GetTask|tasks\/get)$/.test(message.method);
  for (const task of tasks) {
    if (!isList && wanted !== task.id) continue;
    const shown = sendsData ? task : { ...task, data: undefined };
    await store.save(Task.fromJSON(JSON.parse(taskJson(shown, '1.0'))), context);
  }

  const executor = { execute: unsupported, cancelTask: unsupported };
  const handler = new DefaultRequestHandler(AgentCard.fromJSON(card), store, executor);
  const Transport = version === '1.0' ? JsonRpcTransportHandler : LegacyJsonRpcTransportHandler;
  const answer = await new Transport(handler).handle({ ...message }, context);
  try {
    // The card offers no streaming, so a stream's first step is its refusal.
    const body: unknown = Symbol.asyncIterator in answer ? (await answer.next()).value : answer;
    return { status: 200, body: JSON.stringify(body) };
  } catch (error) {
    return rpcError(200, message.id, JsonRpcTransportHandler.mapToJSONRPCError(error));
  }
}
