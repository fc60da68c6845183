import { inRange } from '../../dispatch/limits.js';
import { pointerSegment } from '../../json.js';
import type { Issue } from '../../validation/issue.js';
import { maxDepth } from '../../validation/index.js';

/** What a request may hold where its schema sets no bound. */
export interface RequestLimits {
  /** For each `context` and `ext`. All of a request's together may take 16 times this. Default 65,536. */
  maxOpaqueBytes: number;
  /** Also for domains, time zones, and a webhook's token and credentials. Default 8,192. */
  maxUrlLength: number;
  /** Default 10,000. `sync_audiences` may have ten times this. */
  maxListLength: number;
}

export const defaultRequestLimits: RequestLimits = {
  maxOpaqueBytes: 65_536,
  maxUrlLength: 8192,
  maxListLength: 10_000,
};

const SHORT_FIELD = /(?:^|_)(?:ur[il]s?|timezone)$|^(?:domain|operator|token|credentials)$/;
const MAX_OPAQUE_VALUES = 16;

export function readRequestLimits(given: Partial<RequestLimits> = {}): RequestLimits {
  const limits = { ...defaultRequestLimits };
  for (const name of Object.keys(limits) as (keyof RequestLimits)[]) {
    limits[name] = inRange(name, given[name] ?? limits[name], 1, 1e9);
  }
  return limits;
}

/** The first value of a request that is past a limit. */
export function findOversize(
  tool: string,
  request: object,
  limits: RequestLimits,
): Issue | undefined {
  const { maxOpaqueBytes, maxUrlLength } = limits;
  // AdCP lets one call carry 100,000 members of an audience.
  const maxListLength = limits.maxListLength * (tool === 'sync_audiences' ? 10 : 1);
  let opaqueRoom = maxOpaqueBytes * MAX_OPAQUE_VALUES;
  const excess = (keyword: string, message: string) => ({ pointer: '', keyword, message });

  function visit(value: unknown, field: string, depth: number): Issue | undefined {
    if (field === 'context' || field === 'ext') {
      const bytes = jsonSize(value, maxOpaqueBytes);
      if (bytes > maxOpaqueBytes)
        return excess('maxLength', `must be at most ${maxOpaqueBytes} bytes`);
      if ((opaqueRoom -= bytes) >= 0) return undefined;
      const total = maxOpaqueBytes * MAX_OPAQUE_VALUES;
      return excess('maxLength', `takes the request's context and ext values past ${total} bytes`);
    }
    if (typeof value === 'string') {
      if (value.length <= maxUrlLength || !SHORT_FIELD.test(field)) return undefined;
      // An asset may be given inline.
      if (field === 'url' && value.startsWith('data:')) return undefined;
      return excess('maxLength', `must be at most ${maxUrlLength} characters`);
    }
    if (typeof value !== 'object' || value === null || depth > maxDepth) return undefined;
    const isList = Array.isArray(value);
    if (isList && value.length > maxListLength) {
      return excess('maxItems', `must have at most ${maxListLength} items`);
    }
    for (const key of isList ? value.keys() : Object.keys(value)) {
      const member = (value as Record<string | number, unknown>)[key];
      const issue = visit(member, isList ? field : (key as string), depth + 1);
      if (issue) return { ...issue, pointer: `/${pointerSegment(key)}${issue.pointer}` };
    }
    return undefined;
  }
  return visit(request, '', 0);
}

/** About the size of a value as JSON, without building that. It stops once it is past `enough`. */
export function jsonSize(root: unknown, enough: number): number {
  let bytes = 0;
  const pending = [root];
  while (pending.length > 0 && bytes <= enough) {
    const value = pending.pop();
    if (typeof value === 'string') {
      bytes += (value.length > 256 ? Buffer.byteLength(value) : value.length) + '"",'.length;
    } else if (typeof value !== 'object' || value === null) {
      bytes += String(value).length + ','.length;
    } else if (Array.isArray(value)) {
      bytes += '[]'.length;
      for (const item of value) pending.push(item);
    } else {
      bytes += '{}'.length;
      for (const key in value) {
        bytes += key.length + '"":'.length;
        pending.push((value as Record<string, unknown>)[key]);
      }
    }
  }
  return bytes;
}
