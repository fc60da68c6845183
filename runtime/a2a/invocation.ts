import { isRecord, recordOf } from '../json.js';

export interface SkillCall {
  skill: string;
  input: Record<string, unknown>;
  contextId: string | undefined;
  taskId: unknown;
  /** A2A's own webhook setting, under either version's name. */
  pushConfig: unknown;
}

const shape = '{"skill": "<tool name>", "input": {...}}';

function isFilePart(part: Record<string, unknown>): boolean {
  return 'file' in part || 'raw' in part || 'url' in part;
}

/**
 * Reads the call out of a sent message, or says what is wrong with it. Text parts are never read.
 * Under the profile's extension the shape is exact; outside it `parameters` may stand for `input`.
 */
export function readInvocation(params: unknown, isExtended: boolean): SkillCall | string {
  const { message, configuration } = recordOf(params);
  if (!isRecord(message) || !Array.isArray(message['parts'])) {
    return 'params.message must be a message with parts.';
  }
  const { messageId, contextId, taskId } = message;
  if (typeof messageId !== 'string' || !messageId) return 'The message needs a messageId.';

  const parts = message['parts'].filter(isRecord);
  if (parts.some(isFilePart)) return 'File parts are not accepted.';
  const dataParts = parts.filter((part) => 'data' in part);
  const data = dataParts[0]?.['data'];
  if (dataParts.length !== 1 || !isRecord(data)) {
    return `The message needs exactly one data part: ${shape}.`;
  }

  const { skill, input = data['parameters'] ?? {} } = data;
  const isUnambiguous = isExtended
    ? 'input' in data && Object.keys(data).length === 2
    : !('input' in data && 'parameters' in data);
  if (typeof skill !== 'string' || !isRecord(input) || !isUnambiguous) {
    return `The data part must be ${shape}.`;
  }
  const settings = recordOf(configuration);
  return {
    skill,
    input,
    contextId: typeof contextId === 'string' && contextId ? contextId : undefined,
    taskId,
    pushConfig: settings['taskPushNotificationConfig'] ?? settings['pushNotificationConfig'],
  };
}
