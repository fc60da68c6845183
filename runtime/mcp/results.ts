import type { Outcome } from '../dispatch/types.js';

function textItem(text: string): string {
  return `{"type":"text","text":${JSON.stringify(text)}}`;
}

/** A result's members as JSON text with no braces, so that an era can add its own. */
export function callMembers(outcome: Outcome, wrap: boolean): string {
  if (outcome.ok) {
    const structured = wrap ? `{"result":${outcome.json}}` : outcome.json;
    return `"content":[${textItem(outcome.json)}],"structuredContent":${structured}`;
  }
  const prose = textItem(outcome.prose);
  if (!outcome.structured) return `"content":[${prose}],"isError":true`;
  // AdCP clients that cannot see structuredContent parse the first text item.
  const { json } = outcome.structured;
  return `"content":[${textItem(json)},${prose}],"structuredContent":${json},"isError":true`;
}
