import type { TaskRow } from '../../store/schema.js';
import type { Reply, WireError } from '../protocol/envelope.js';
import type { TaskStore } from './store.js';
import type { AdcpContext } from '../api/types.js';

export interface TaskStatusRequest {
  task_id: string;
  include_history?: boolean;
  include_result?: boolean;
}

type Summarised = 'task_id' | 'task_type' | 'status' | 'webhook' | 'created_at' | 'updated_at';

const isoTime = (time: number) => new Date(time).toISOString();

/** The fields that `get_task_status` and `list_tasks` share. */
export function taskSummary(row: Pick<TaskRow, Summarised>) {
  return {
    task_id: row.task_id,
    task_type: row.task_type,
    status: row.status,
    created_at: isoTime(row.created_at),
    updated_at: isoTime(row.updated_at),
    ...(row.status !== 'submitted' && { completed_at: isoTime(row.updated_at) }),
    has_webhook: row.webhook !== null,
  };
}

/** The reply's type is left to be inferred, so that `own-replies.ts` can hold it to the spec's. */
export async function getTaskStatus(
  tasks: TaskStore,
  request: TaskStatusRequest,
  { caller, account }: AdcpContext,
) {
  const row = await tasks.find({ callerId: caller.id, taskId: request.task_id }, account?.id);
  const result = row.result === null ? undefined : (JSON.parse(row.result) as Reply);
  const error =
    row.status === 'completed' ? undefined : (result?.['adcp_error'] as WireError | undefined);
  return {
    ...taskSummary(row),
    protocol: row.protocol,
    ...(!result && row.message !== null && { message: row.message }),
    ...(error && { error: { code: error.code, message: error.message } }),
    ...(result && request.include_result && { result }),
    ...(request.include_history && { history: historyOf(row, result) }),
  };
}

function historyOf(row: TaskRow, result: Reply | undefined) {
  const entry = (time: number, type: 'request' | 'response', data: Reply) => ({
    timestamp: isoTime(time),
    type,
    data,
  });
  return [
    entry(row.created_at, 'request', JSON.parse(row.request) as Reply),
    entry(row.created_at, 'response', { status: 'submitted', task_id: row.task_id }),
    ...(result ? [entry(row.updated_at, 'response', result)] : []),
  ];
}
