import type { Logger } from 'pino';
import type { ToolDefinition } from '../../definition.js';
import { ToolError } from '../../dispatch/error.js';
import { guardPruned } from '../../dispatch/guard.js';
import { isRecord } from '../../json.js';
import type { TaskRow } from '../../store/schema.js';
import type { Store } from '../../store/store.js';
import type { WebhookQueue } from '../../webhooks/queue.js';
import type { PushTarget } from '../../webhooks/types.js';
import { errorReply, type Protocol, pruneEnveloped } from '../protocol/envelope.js';
import { refusalOfError } from '../protocol/error-guard.js';
import type { Request } from '../protocol/request.js';
import type { Account, TaskKey, Tasks } from '../api/types.js';

export interface NewTask extends TaskKey {
  account: Account | undefined;
  tool: ToolDefinition;
  request: Request;
  push: PushTarget | undefined;
  message: string | undefined;
}

const KEEP_ENDED_MS = 30 * 86_400_000;
/** Lists of tasks read past the stored request, so a larger one is left out of the history. */
const MAX_REQUEST_LENGTH = 262_144;
/** A task's history shows its request, and these must not be sent back. */
const SECRET_FIELDS = new Set([
  'idempotency_key',
  'governance_context',
  'credentials',
  'token',
  'bank',
]);

/** A task names one of AdCP's protocols, which are coarser than the manifest's groups of tools. */
const PROTOCOL_OF_GROUP: Record<string, string> = {
  account: 'media-buy',
  collection: 'governance',
  property: 'governance',
  'content-standards': 'governance',
};

export function protocolOf(tool: ToolDefinition): string {
  const group = tool.adcp?.protocol ?? 'media-buy';
  return PROTOCOL_OF_GROUP[group] ?? group;
}

export function taskRow(task: NewTask): TaskRow {
  const now = Date.now();
  const { context, ...request } = task.request;
  const cleaned = JSON.stringify(request, (key, value: unknown) =>
    SECRET_FIELDS.has(key) ? undefined : value,
  );
  const kept =
    cleaned.length > MAX_REQUEST_LENGTH ? { _truncated: true } : (JSON.parse(cleaned) as Request);
  return {
    caller_id: task.callerId,
    task_id: task.taskId,
    account_id: task.account?.id ?? null,
    is_sandbox: task.account?.sandbox ? 1 : 0,
    task_type: task.tool.name,
    protocol: protocolOf(task.tool),
    status: 'submitted',
    message: task.message ?? null,
    request: JSON.stringify({ ...kept, context }),
    webhook: task.push ? JSON.stringify(task.push) : null,
    result: null,
    created_at: now,
    updated_at: now,
    expires_at: null,
  };
}

export interface TaskStoreParts {
  store: Store;
  webhooks: WebhookQueue;
  protocol: Protocol;
  log: Logger;
  isStrict: boolean;
}

export class TaskStore implements Tasks {
  readonly #parts: TaskStoreParts;

  constructor(parts: TaskStoreParts) {
    this.#parts = parts;
  }

  /** Storing the same row again changes nothing. An older task with a chosen id is replaced. */
  async insert(row: TaskRow): Promise<void> {
    await this.#parts.store.own
      .insertInto('adcp_tasks')
      .values(row)
      .onConflict((conflict) =>
        conflict
          .columns(['caller_id', 'task_id'])
          .doUpdateSet(row)
          .where('adcp_tasks.created_at', '!=', row.created_at),
      )
      .execute();
  }

  /** With an account, a task of the caller's other accounts is not found either. */
  async find({ callerId, taskId }: TaskKey, accountId?: string): Promise<TaskRow> {
    const row = await this.#parts.store
      .ownFor(callerId)
      .selectFrom('adcp_tasks')
      .selectAll()
      .where((task) => task.and({ caller_id: callerId, task_id: taskId }))
      .executeTakeFirst();
    const isForeign = accountId !== undefined && (row?.account_id ?? accountId) !== accountId;
    if (!row || isForeign) {
      throw new ToolError('REFERENCE_NOT_FOUND', 'There is no such task.', { field: 'task_id' });
    }
    return row;
  }

  async complete(key: TaskKey, tool: ToolDefinition, result: unknown): Promise<void> {
    const row = await this.find(key);
    if (row.task_type !== tool.name) {
      throw new Error(`Task ${key.taskId} belongs to ${row.task_type}, not to ${tool.name}.`);
    }
    const context = (isRecord(result) && result['context']) || contextOf(row);
    const fitted = tool.response.fit?.(result) ?? result;
    const reply = pruneEnveloped(tool, fitted, context, this.#parts.protocol.release);
    await this.#end(row, 'completed', guardPruned(tool, reply, this.#parts));
  }

  async fail(key: TaskKey, error: ToolError, status = 'failed'): Promise<void> {
    const row = await this.find(key);
    const { protocol } = this.#parts;
    const refused = refusalOfError(error, protocol.spec, this.#parts);
    if (refused) throw refused;
    const reply = errorReply(error, contextOf(row), protocol);
    await this.#end(row, status, { ...reply, status });
  }

  #end(row: TaskRow, status: string, result: unknown): Promise<void> {
    const { store, webhooks } = this.#parts;
    const now = Date.now();
    const { caller_id, task_id } = row;
    return store.atomically(async () => {
      const { numUpdatedRows } = await store.own
        .updateTable('adcp_tasks')
        .set({ status, result: JSON.stringify(result) })
        // Only the fact that there was a webhook is kept, and not its secrets.
        .set({ webhook: row.webhook && '{}' })
        .set({ updated_at: now, expires_at: now + KEEP_ENDED_MS })
        .where((task) => task.and({ caller_id, task_id, status: 'submitted' }))
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) {
        throw new ToolError('INVALID_STATE', `Task ${task_id} has already ended.`);
      }
      if (row.webhook === null) return;
      const push = JSON.parse(row.webhook) as PushTarget;
      const target = { ...push, caller: caller_id, context: contextOf(row) };
      const { task_type, protocol } = row;
      await webhooks.notify(target, { task_id, task_type, protocol, status, result });
    });
  }
}

function contextOf(row: TaskRow): object | undefined {
  return (JSON.parse(row.request) as { context?: object }).context;
}
