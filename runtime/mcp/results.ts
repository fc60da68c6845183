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
  // AdCP clients that cannot see structuredContent parse the first text item.
  const { json } = outcome.structured;
  const content = `"content":[${textItem(json)},${prose}]`;
  return [`${head}${content},"structuredContent":${json},"isError":true${tail}`];
}
