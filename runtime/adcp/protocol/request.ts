import { type Bridge, gapNames, isRename } from '../../bridges/bridge.js';
import type { MessageDefinition, ToolDefinition } from '../../definition.js';
import { ToolError } from '../../dispatch/error.js';
import { fieldPath, invalidRequest } from '../../dispatch/issues.js';
import { declaredNames } from '../../fields/names.js';
import { isRecord } from '../../json.js';
import type { PushTarget, Webhooks } from '../../webhooks/types.js';
import { findCredential } from './credentials.js';
import { checkCursorTool } from './cursors.js';
import { isEnvelopeField, noteUndeclared } from './passed-over.js';
import { defaultRequestLimits, findOversize } from './sizes.js';
import type { Release, ServedReleases } from './versions.js';

export type Request = Record<string, unknown>;

const KEY_FORMAT = /^[A-Za-z0-9_.:-]{16,255}$/;

export interface CheckedRequest {
  /** In the newest release, which is what handlers read. */
  request: Request;
  sent: Request;
  release: Release;
}

/** Everything that is checked before any state is touched. */
export function checkRequest(
  tool: ToolDefinition,
  input: unknown,
  releases: ServedReleases,
  limits = defaultRequestLimits,
): CheckedRequest {
  if (!isRecord(input)) {
    throw invalidRequest([{ pointer: '', keyword: 'type', message: 'must be an object' }]);
  }
  const oversize = findOversize(tool.name, input, limits);
  if (oversize) throw invalidRequest([oversize]);
  checkNoCredential(tool, input);
  const release = acceptingRelease(tool, input, releases.candidates(tool.name, input));
  const request = release.bridge ? lift(tool, input, release.bridge, releases) : input;
  checkKeyFormat(tool, input['idempotency_key']);
  noteUndeclared(tool.request.fields, request);
  checkCursorTool(tool.name, request);
  return { request, sent: input, release };
}

function lift(tool: ToolDefinition, input: Request, bridge: Bridge, { log }: ServedReleases) {
  const { value, unmet } = bridge.lift(tool.name, input);
  const renamed = unmet.find(isRename)?.renames;
  const refusal = renamed
    ? new ToolError('UNSUPPORTED_FEATURE', `This server cannot take ${renamed} in this release.`)
    : refusalOf(tool.request, value as Request);
  if (!refusal) return value as Request;
  const { version, file } = bridge.release;
  log?.warn(
    `${tool.name}: a request in AdCP ${version} has no form in the newest release. ` +
      `Under requests in ${file}, map ${gapNames(unmet)}.`,
  );
  throw refusal;
}

/** The first of the releases in which the request is valid. If none, the first one refuses it. */
function acceptingRelease(tool: ToolDefinition, input: Request, releases: readonly Release[]) {
  let first: ToolError | undefined;
  for (const release of releases) {
    const refusal = refusalOf(release.bridge?.tool(tool.name)?.request ?? tool.request, input);
    if (!refusal) return release;
    first ??= refusal;
  }
  throw first;
}

function refusalOf(
  { validate, schema }: Pick<MessageDefinition<unknown>, 'validate' | 'schema'>,
  request: Request,
): ToolError | undefined {
  const issues = validate(request);
  if (issues.every(isEnvelopeField)) return undefined;
  const faults = issues.filter((issue) => !isEnvelopeField(issue));
  return invalidRequest(faults, { schema, request });
}

/** Whether the request's schema has a field of this name, at any depth. */
function declares({ request }: ToolDefinition, name: string): boolean {
  return request.fields !== undefined && declaredNames(request.fields).has(name);
}

function checkNoCredential(tool: ToolDefinition, request: Request): void {
  const pointer = findCredential(request, (key) => declares(tool, key));
  if (pointer === undefined) return;
  const message = 'Credentials belong in the Authorization header. Rotate any that was sent here.';
  throw new ToolError('CREDENTIAL_IN_ARGS', message, { field: fieldPath(pointer) });
}

function checkKeyFormat(tool: ToolDefinition, key: unknown): void {
  if (key === undefined || key === null) return;
  if ((typeof key === 'string' && KEY_FORMAT.test(key)) || declares(tool, 'idempotency_key'))
    return;
  const message = `must match ${KEY_FORMAT.source}`;
  throw invalidRequest([{ pointer: '/idempotency_key', keyword: 'pattern', message }]);
}

/** The request's webhook, if it has one. Throws if nothing could be delivered to it. */
export function readPushConfig(request: Request, webhooks: Webhooks): PushTarget | undefined {
  const config = request['push_notification_config'];
  if (!isRecord(config)) return undefined;
  const message = webhooks.refusal(String(config['url']));
  if (message !== undefined) {
    throw invalidRequest([
      { pointer: '/push_notification_config/url', keyword: 'format', message },
    ]);
  }
  const { url, authentication, operation_id, token } = config as unknown as PushTarget;
  return { url, authentication, operation_id, token };
}
