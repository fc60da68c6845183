import type { TaskRow } from '../../store/schema.js';
import type { Reply } from '../protocol/envelope.js';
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
export function taskSummary(row: Pick<TaskRow, Summarised>): Reply {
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

export async function getTaskStatus(
  tasks: TaskStore,
  request: TaskStatusRequest,
  { caller, account }: AdcpContext,
): Promise<Reply> {
  const row = await tasks.find({ callerId: caller.id, taskId: request.task_id }, account?.id);
  const reply: Reply = { ...taskSummary(row), protocol: row.protocol };
  const result = row.result === null ? undefined : (JSON.parse(row.result) as Reply);
  if (!result && row.message !== null) reply['message'] = row.message;
  if (result && row.status !== 'completed') {
    const { code, message } = result['adcp_error'] as Reply;
    reply['error'] = { code, message };
  }
  if (result && request.include_result) reply['result'] = result;
  if (request.include_history) reply['history'] = historyOf(row, result);
  return reply;
}

function historyOf(row: TaskRow, result: Reply | undefined): Reply[] {
  const timestamp = isoTime(row.created_at);
  return [
    { timestamp, type: 'request', data: JSON.parse(row.request) as Reply },
    { timestamp, type: 'response', data: { status: 'submitted', task_id: row.task_id } },
    ...(result ? [{ timestamp: isoTime(row.updated_at), type: 'response', data: result }] : []),
  ];
}
