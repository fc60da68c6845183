import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { ToolError } from '../../dispatch/error.js';

/** SHA-256 of the parts as RFC 8785 JSON, so the order of keys does not count. */
export function digest(...parts: unknown[]): string {
  try {
    return hash('sha256', canonicalize(parts)!, 'hex');
  } catch {
    throw new ToolError('INVALID_REQUEST', 'The request holds text that is not valid Unicode.');
  }
}

/** RFC 8785 JSON, which is the same for equal values wherever it is made. */
export function canonicalJson(value: object): string {
  return canonicalize(value)!;
}
