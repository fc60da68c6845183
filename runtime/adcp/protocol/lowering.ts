import type { ToolDefinition } from '../../definition.js';
import { explain, type GuardSettings, RefusedReply } from '../../dispatch/guard.js';
import { isRecord } from '../../json.js';
import type { Release } from './versions.js';

type Reply = Record<string, unknown>;

/** The runtime writes these replies, so it may say less in them without asking the user. */
export const runtimeReplies = new Set(['get_adcp_capabilities', 'get_task_status', 'list_tasks']);

/** The codes that the runtime raises, for a release from before they were split. */
const earlierOwnCodes: Record<string, string> = {
  AUTH_MISSING: 'AUTH_REQUIRED',
  AUTH_INVALID: 'AUTH_REQUIRED',
};

/** A report's webhook has a task type of its own. */
const toolOfTaskType: Record<string, string> = { media_buy_delivery: 'get_media_buy_delivery' };

/** Puts what the server says, which is in the newest release, into a buyer's release. */
export class Lowering {
  readonly #tools: ReadonlyMap<string, ToolDefinition>;

  constructor(tools: ReadonlyMap<string, ToolDefinition>) {
    this.#tools = tools;
  }

  /** Takes a reply that has passed the guard. Throws if it has no valid form in that release. */
  reply(tool: string, reply: unknown, release: Release, settings: GuardSettings): unknown {
    if (!release.bridge || !isRecord(reply)) return reply;
    if (tool !== 'get_task_status' && tool !== 'tasks/get') {
      return this.#lower(tool, reply, release, settings);
    }
    const { result, history, ...task } = reply;
    const lowerResult = (each: unknown) => this.#result(task['task_type'], each, release, settings);
    const lowerEntry = (entry: Reply) =>
      entry['type'] === 'response' ? { ...entry, data: lowerResult(entry['data']) } : entry;
    return {
      ...this.#lower(tool, task, release, settings),
      ...(result !== undefined && { result: lowerResult(result) }),
      ...(Array.isArray(history) && { history: history.map(lowerEntry) }),
    };
  }

  /** A webhook's payload. Its `result` is a reply of the tool that `task_type` names. */
  webhook(payload: Reply, release: Release, settings: GuardSettings): object {
    if (!release.bridge) return payload;
    const { task_type: type, result } = payload;
    const tool = toolOfTaskType[type as string] ?? type;
    const lowered = isRecord(result) && { result: this.#result(tool, result, release, settings) };
    return release.bridge.webhook({ ...payload, ...lowered });
  }

  #result(tool: unknown, result: unknown, release: Release, settings: GuardSettings): unknown {
    // One that was stored before the server moved on may be in this release already.
    if (!isRecord(result) || result['adcp_version'] === release.name) return result;
    if (result['status'] === 'submitted' || typeof tool !== 'string') return result;
    if (result['adcp_error'] !== undefined) return lowerErrors(result, release);
    return this.#lower(tool, result, release, settings);
  }

  #lower(tool: string, reply: Reply, release: Release, { log, isStrict }: GuardSettings): Reply {
    const { bridge } = release;
    const earlier = bridge?.tool(tool);
    if (!bridge || !earlier) return lowerErrors(reply, release);

    const hasTaskStatus = this.#tools.get(tool)?.adcp?.envelope.includes('status');
    // There, `status` is the state of what the reply describes, and `completed` would be a lie.
    const isStatusOwn = hasTaskStatus && !earlier.envelope.includes('status');
    const hasEnded = reply['status'] === 'completed' || reply['status'] === 'failed';
    const source = isStatusOwn && hasEnded ? { ...reply, status: undefined } : reply;
    const carried = bridge.lower(tool, source, runtimeReplies.has(tool));
    const lowered = { ...(isRecord(carried) ? carried : source) };
    if (earlier.envelope.includes('status')) lowered['status'] ??= reply['status'] ?? 'completed';
    for (const key of ['context', 'adcp_version'] as const) {
      if (!earlier.envelope.includes(key)) delete lowered[key];
      else lowered[key] = key === 'context' ? reply[key] : release.name;
    }
    if (earlier.envelope.includes('adcp_version')) keepNegotiation(tool, reply, lowered);

    const result =
      lowered['errors'] || lowered['adcp_error'] ? lowerErrors(lowered, release) : lowered;
    const issues = earlier.response.validate(result);
    if (issues.length === 0 && isRecord(carried)) return result;
    const explanation = `It has no form in AdCP ${release.name}: see ${bridge.release.file}. ${explain([], issues)}`;
    log.error({ issues }, `${tool}: reply refused. ${explanation}`);
    throw new RefusedReply(isStrict ? explanation : undefined);
  }
}

/** A copy of a reply that names the release, with error codes that the release knows. */
export function lowerErrors(reply: Reply, { bridge, name }: Release): Reply {
  const lowered = { ...reply };
  if (!bridge) return lowered;
  const lower = (error: unknown) => {
    if (!isRecord(error) || typeof error['code'] !== 'string') return error;
    const { code } = error;
    return { ...error, code: bridge.errorCode(code) ?? earlierOwnCodes[code] ?? code };
  };
  if (Array.isArray(reply['errors'])) lowered['errors'] = reply['errors'].map(lower);
  if (reply['adcp_error'] !== undefined) lowered['adcp_error'] = lower(reply['adcp_error']);
  if (reply['adcp_version'] !== undefined) lowered['adcp_version'] = name;
  return lowered;
}

/** Whatever its release declares, a buyer must find an error, and the releases it could use. */
function keepNegotiation(tool: string, reply: Reply, lowered: Reply): void {
  const { adcp_error: error, adcp } = reply;
  if (error !== undefined) lowered['adcp_error'] ??= error;
  if (tool === 'get_adcp_capabilities' && isRecord(adcp) && isRecord(lowered['adcp'])) {
    lowered['adcp'] = { ...lowered['adcp'], supported_versions: adcp['supported_versions'] };
  }
}
