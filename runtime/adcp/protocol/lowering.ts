import { gapNames, isRename } from '../../bridges/bridge.js';
import type { EarlierTool } from '../../bridges/types.js';
import type { ToolDefinition } from '../../definition.js';
import { explain, type GuardSettings, RefusedReply } from '../../dispatch/guard.js';
import { isRecord } from '../../json.js';
import { recalling } from '../../validation/constants.js';
import type { Release } from './versions.js';

type Reply = Record<string, unknown>;

interface LoweredReply {
  lowered: Reply;
  isValid: boolean;
  problems?: string;
}

/** The runtime writes these replies, so it may say less in them without asking the user. */
const runtimeReplies = new Set(['get_adcp_capabilities', 'get_task_status', 'list_tasks']);

/** The codes that the runtime raises, for a release from before they were split. */
const earlierOwnCodes: Record<string, string> = {
  AUTH_MISSING: 'AUTH_REQUIRED',
  AUTH_INVALID: 'AUTH_REQUIRED',
};

/** In any release, a buyer must find the releases that it could use, and the keys of webhooks. */
const discoveryFields = [
  ['adcp', 'supported_versions'],
  ['identity', 'brand_json_url'],
] as const;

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

  /** The reply in that release as far as it gets, and what is wrong with it there. */
  attempt(tool: string, reply: Reply, release: Release): LoweredReply {
    const { bridge } = release;
    const earlier = bridge?.tool(tool);
    if (!bridge || !earlier) return { lowered: lowerErrors(reply, release), isValid: true };

    const source = withoutEnvelope(reply, this.#tools.get(tool));
    const { value, undeclared, unmet } = bridge.lower(tool, source, runtimeReplies.has(tool));
    const lowered = enveloped(isRecord(value) ? value : source, reply, earlier, release);
    const issues = recalling(earlier.response.validate, lowered);
    const isValid = issues.length === 0 && isRecord(value) && !unmet.some(isRename);
    if (isValid && undeclared.length === 0) return { lowered, isValid };
    const gaps = unmet.length > 0 ? `Under replies, map ${gapNames(unmet)}. ` : '';
    const problems = `${gaps}${explain(undeclared, issues)}`.trim();
    return { lowered, isValid, problems: problems || 'All of it is omitted.' };
  }

  #lower(tool: string, reply: Reply, release: Release, { log, isStrict }: GuardSettings): Reply {
    const { lowered, isValid, problems } = this.attempt(tool, reply, release);
    if (problems === undefined) return lowered;
    const isRefused = !isValid || isStrict;
    const file = release.bridge?.release.file;
    const explanation = `It has no form in AdCP ${release.name}: see ${file}. ${problems}`;
    log.error(
      `${tool}: ${isRefused ? 'reply refused' : 'fields left out of the reply'}. ${explanation}`,
    );
    if (isRefused) throw new RefusedReply(isStrict ? explanation : undefined);
    return lowered;
  }
}

/** In an earlier release, `status` may be the state of a buy, and `completed` would be a lie. */
function withoutEnvelope(reply: Reply, tool: ToolDefinition | undefined): Reply {
  const { status, adcp_version: _version, context: _context, ...body } = reply;
  const isCallStatus = status === 'completed' || status === 'failed';
  const isEnvelope = isCallStatus && tool?.adcp?.envelope.includes('status');
  if (status !== undefined && !isEnvelope) body['status'] = status;
  return body;
}

/** The lowered `body` of `reply`, with the envelope that the tool has in the earlier release. */
function enveloped(body: Reply, reply: Reply, { envelope }: EarlierTool, release: Release): Reply {
  const lowered = Object.assign({}, body);
  if (envelope.includes('status')) lowered['status'] ??= reply['status'] ?? 'completed';
  if (envelope.includes('context') && reply['context']) lowered['context'] = reply['context'];
  if (envelope.includes('adcp_version')) {
    // Only an open reply can name its release, so this one takes fields that it does not declare.
    lowered['adcp_version'] = release.name;
    if (reply['adcp_error']) lowered['adcp_error'] ??= reply['adcp_error'];
    for (const [section, key] of discoveryFields) {
      const value = isRecord(reply[section]) ? reply[section][key] : undefined;
      if (value !== undefined) lowered[section] = { ...(lowered[section] as Reply), [key]: value };
    }
  }
  return lowered['errors'] || lowered['adcp_error'] ? lowerErrors(lowered, release) : lowered;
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
