import { isEnvelopeField } from '../adcp/protocol/passed-over.js';
import { releaseOf } from '../adcp/protocol/release-name.js';
import { pruneUndeclared } from '../fields/index.js';
import { isRecord } from '../json.js';
import type { Issue } from '../validation/issue.js';
import { InvalidRequestError } from './errors.js';
import type { ClientSpec, ClientTool } from './types.js';

/** The fields that ask for this spec's release. Agents before 3.1 read only the major version. */
export function versionPin(spec: ClientSpec | undefined): object {
  const release = spec && releaseOf(spec);
  if (!release || release.major < 3) return {};
  const hasName = release.major > 3 || release.minor > 0;
  return { ...(hasName && { adcp_version: release.name }), adcp_major_version: release.major };
}

/** The request as it goes on the wire. It is a copy, so every retry sends the same. */
export function prepare(tool: ClientTool, given: unknown, pin: object): unknown {
  const request: unknown = JSON.parse(JSON.stringify(given));
  if (!tool.adcp || !isRecord(request)) return request;
  if (tool.adcp.requiresIdempotencyKey) request['idempotency_key'] ??= crypto.randomUUID();
  const isPinned = 'adcp_version' in request || 'adcp_major_version' in request;
  return isPinned ? request : Object.assign(request, pin);
}

export function checkRequest(tool: ClientTool, request: unknown): void {
  const { is, validate, fields } = tool.request;
  const undeclared = (fields ? pruneUndeclared(fields, request).undeclared : []).map(
    ({ pointer, likely }): Issue => ({
      pointer,
      keyword: 'additionalProperties',
      message: `is not a field in the spec${likely ? `. Did you mean ${likely}?` : ''}`,
    }),
  );
  if (undeclared.length === 0 && is(request)) return;
  const named = new Set(undeclared.map(({ pointer }) => pointer));
  const invalid = validate(request).filter(({ pointer }) => !named.has(pointer));
  const issues = [...undeclared, ...invalid].filter(
    (issue) => !(tool.adcp && isEnvelopeField(issue)),
  );
  if (issues.length > 0) throw new InvalidRequestError(tool.name, issues);
}
