import { hasDetails } from '../dispatch/error-text.js';
import type { Outcome } from '../dispatch/types.js';
import type { Part } from '../rpc/exchange.js';

function textItem(text: string): string {
  return `{"type":"text","text":${JSON.stringify(text)}}`;
}

/** A result's members as JSON, between a `head` and a `tail` that hold its braces. */
export function callResult(outcome: Outcome, wrap: boolean, head: string, tail: string): Part[] {
  if (outcome.ok) {
    const note = outcome.note === undefined ? '' : `,${textItem(outcome.note)}`;
    const middle = `${note}],"structuredContent":${wrap ? '{"result":' : ''}`;
    const end = wrap ? `}${tail}` : tail;
    const encoded = outcome.encode?.();
    if (!encoded)
      return [`${head}"content":[${textItem(outcome.json)}${middle}${outcome.json}${end}`];
    const start = `${head}"content":[{"type":"text","text":"`;
    return [start, encoded.escaped, `"}${middle}`, encoded.bytes, end];
  }
  const prose = textItem(outcome.prose);
  if (!outcome.structured) return [`${head}"content":[${prose}],"isError":true${tail}`];
  // Clients that cannot see structuredContent parse the first text item. A model reads every item,
  // so the error is there once, and again in prose only for a host that shows details that way.
  const { value, json } = outcome.structured;
  const { errors, ...once } = value;
  const text = Array.isArray(errors) && errors.length === 1 ? JSON.stringify(once) : json;
  const content = `"content":[${textItem(text)}${hasDetails(outcome.prose) ? `,${prose}` : ''}]`;
  return [`${head}${content},"structuredContent":${json},"isError":true${tail}`];
}
