import { parseRelease, releaseOf } from '../adcp/protocol/release-name.js';
import type { Issue } from '../validation/issue.js';
import type { ClientSpec, ClientTool } from './types.js';

type Reply = Record<string, unknown>;

/** Replies name their release from 3.1 on. */
const unnamedRelease = '3.0';
/** For a project without 3.0's schemas: what a 3.0 seller may leave out of a campaign's replies. */
const requiredAfter30 =
  /\/(confirmed_at|revision|cache_scope|supported_billing|placements\/\d+\/(kind|mode))$/;
const callStatuses = ['completed', 'submitted', 'working', 'input-required', 'auth-required'];

/** The release that a reply may be in, if that is before the client's own. */
export function earlierRelease(reply: Reply, spec: ClientSpec): string | undefined {
  const { adcp_version: named } = reply;
  const served = parseRelease(typeof named === 'string' ? named : unnamedRelease);
  const own = releaseOf(spec);
  const isEarlier = served?.major === own.major && served.minor < own.minor;
  return isEarlier ? `${served.major}.${served.minor}` : undefined;
}

/** In 3.0 the `status` of a reply about one buy is the buy's. Later it is the call's. */
export function withCallStatus(reply: Reply): Reply {
  const { status = 'completed', media_buy_id: buy } = reply;
  if (buy === undefined || callStatuses.includes(status as string)) return { ...reply, status };
  return { media_buy_status: status, ...reply, status: 'completed' };
}

/** What is wrong with a reply, as it was sent, in the earlier release that it was served in. */
export function earlierFaults(
  tool: ClientTool,
  sent: Reply,
  release: string,
  { earlier }: ClientSpec,
): Issue[] {
  const validate = earlier?.[release]?.[tool.name];
  if (validate) return validate(sent);
  const isRequiredLater = ({ keyword, pointer }: Issue) =>
    release === unnamedRelease && keyword === 'required' && requiredAfter30.test(pointer);
  return tool.response.validate(withCallStatus(sent)).filter((issue) => !isRequiredLater(issue));
}
