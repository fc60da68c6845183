import { randomUUID } from 'node:crypto';
import type { Outcome } from '../dispatch/types.js';

export type A2aVersion = '1.0' | '0.3';

/** An A2A task covers one call and is over when the handler returns, even with `submitted`. */
export interface FinishedTask {
  id: string;
  contextId: string;
  finishedAt: number;
  /** The reply or the structured error, as JSON. */
  data: string | undefined;
  isFailed: boolean;
  /** Why it failed, or a note on the request. */
  remark: string | undefined;
}

const dialects = {
  '1.0': { completed: 'TASK_STATE_COMPLETED', failed: 'TASK_STATE_FAILED', agent: 'ROLE_AGENT' },
  '0.3': { completed: 'completed', failed: 'failed', agent: 'agent' },
};

export function finishedTask(outcome: Outcome, contextId: string = randomUUID()): FinishedTask {
  return {
    id: randomUUID(),
    contextId,
    finishedAt: Date.now(),
    data: outcome.ok ? outcome.json : outcome.structured?.json,
    isFailed: !outcome.ok,
    remark: outcome.ok ? outcome.note : outcome.prose,
  };
}

export function taskJson(task: FinishedTask, version: A2aVersion): string {
  const { id, contextId, finishedAt, data, isFailed, remark } = task;
  const { completed, failed, agent } = dialects[version];
  const kind = (name: string) => (version === '0.3' ? `"kind":"${name}",` : '');

  let status = `"state":"${isFailed ? failed : completed}"`;
  status += `,"timestamp":"${new Date(finishedAt).toISOString()}"`;
  if (remark !== undefined) {
    const parts = `[{${kind('text')}"text":${JSON.stringify(remark)}}]`;
    status += `,"message":{${kind('message')}"messageId":"${id}","role":"${agent}","parts":${parts}}`;
  }

  let artifact = '';
  if (data !== undefined) {
    // In 0.3 a data part holds only an object.
    const value = version === '0.3' && !data.startsWith('{') ? `{"result":${data}}` : data;
    artifact = `{"artifactId":"result","parts":[{${kind('data')}"data":${value}}]}`;
  }
  const ids = `"id":"${id}","contextId":${JSON.stringify(contextId)}`;
  return `{${kind('task')}${ids},"status":{${status}},"artifacts":[${artifact}]}`;
}
