import { isRecord, recordOf } from '../../json.js';
import { isMethod } from './policy.js';

/** Where a request registers a webhook, in AdCP's words and in A2A's. */
const WEBHOOK_FIELDS = new Set([
  'push_notification_config',
  'notification_configs',
  'pushNotificationConfig',
  'taskPushNotificationConfig',
]);
/** A2A 1.0 renamed the methods, and 3.1's capabilities can hold only the older form. */
const OLDER_METHOD_NAMES = new Map([
  ['CancelTask', 'tasks/cancel'],
  ['GetTask', 'tasks/get'],
  ['ListTasks', 'tasks/list'],
  ['SendMessage', 'message/send'],
]);

/** Every JSON-RPC method and tool that an MCP or A2A body could be read as calling. */
export function operationsOf(message: unknown): string[] {
  return [message]
    .flat()
    .filter(isRecord)
    .flatMap(({ method, params }) => {
      const { name, message: sent } = recordOf(params);
      const parts = isRecord(sent) ? [sent['parts']].flat().filter(isRecord) : [];
      const skills = parts.map(({ data }) => isRecord(data) && data['skill']);
      const tools = (method === 'tools/call' ? [name] : skills).filter(isText);
      const methods = isText(method) ? [OLDER_METHOD_NAMES.get(method) ?? method] : [];
      // A tool's name never stands for a method, nor the other way round.
      return [...methods.filter(isMethod), ...tools.filter((tool) => !isMethod(tool))];
    });
}

/** Whether the body selects legacy webhook authentication, which only a signed request may. */
export function choosesWebhookSecret(message: unknown): boolean {
  const pending: [value: unknown, isWebhook: boolean][] = [[message, false]];
  for (const [given, isWebhook] of pending) {
    const value = isText(given) ? embeddedJson(given) : given;
    if (typeof value !== 'object' || value === null) continue;
    for (const [key, member] of Object.entries(value)) {
      if (isWebhook && key === 'authentication' && member) return true;
      pending.push([member, Array.isArray(value) ? isWebhook : WEBHOOK_FIELDS.has(key)]);
    }
  }
  return false;
}

/** An argument may arrive as a string that holds its JSON. */
function embeddedJson(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) && /authentication|\\u/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function isText(value: unknown): value is string {
  return typeof value === 'string';
}
