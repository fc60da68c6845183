import type { ToolDefinition } from '../definition.js';
import { ToolError } from '../dispatch/error.js';
import { fieldPath, invalidRequest } from '../dispatch/issues.js';
import { isRecord, pointerKeys } from '../json.js';
import type { Issue } from '../validation/issue.js';
import type { Webhooks, WebhookTarget } from '../webhooks/types.js';
import { findCredential } from './credentials.js';
import { checkVersion, type Release } from './versions.js';

export type Request = Record<string, unknown>;

export interface PushConfig extends WebhookTarget {
  operation_id?: string;
  token?: string;
}

const KEY_FORMAT = /^[A-Za-z0-9_.:-]{16,255}$/;

/** Buyers send these to every tool, so even a closed request schema must let them pass. */
const ENVELOPE_POINTERS = new Set([
  '/idempotency_key',
  '/context',
  '/context_id',
  '/governance_context',
  '/push_notification_config',
  '/adcp_version',
  '/adcp_major_version',
]);

/** Everything that is checked before any state is touched. */
export function checkRequest(tool: ToolDefinition, input: unknown, served: Release): Request {
  if (!isRecord(input)) {
    throw invalidRequest([{ pointer: '', keyword: 'type', message: 'must be an object' }]);
  }
  checkNoCredential(tool, input);
  checkVersion(input, served);
  const issues = tool.request.validate(input);
  if (!issues.every(isEnvelopeField)) {
    throw invalidRequest(issues.filter((issue) => !isEnvelopeField(issue)));
  }
  checkKeyFormat(tool, input['idempotency_key']);
  return input;
}

function isEnvelopeField({ keyword, pointer }: Issue): boolean {
  return keyword === 'additionalProperties' && ENVELOPE_POINTERS.has(pointer);
}

/** Whether the request's schema has a property of this name, at any depth. */
function declares(tool: ToolDefinition, name: string): boolean {
  return tool.request.schema.text.includes(`${JSON.stringify(name)}:{`);
}

function checkNoCredential(tool: ToolDefinition, request: Request): void {
  const pointer = findCredential(request);
  if (pointer === undefined || declares(tool, pointerKeys(pointer).at(-1)!)) return;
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
export function readPushConfig(request: Request, webhooks: Webhooks): PushConfig | undefined {
  const config = request['push_notification_config'];
  if (!isRecord(config)) return undefined;
  const message = webhooks.refusal(String(config['url']));
  if (message === undefined) return config as unknown as PushConfig;
  throw invalidRequest([{ pointer: '/push_notification_config/url', keyword: 'format', message }]);
}
