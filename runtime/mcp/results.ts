import type { ListedTool, Outcome } from '../dispatch/types.js';
import type { Era } from './protocol.js';
import { wrapSchema } from './wrap-schema.js';

// Each function gives a result's members as JSON text with no braces, so that an era can add its own.

function textItem(text: string): string {
  return `{"type":"text","text":${JSON.stringify(text)}}`;
}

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

export function listMembers(tools: readonly ListedTool[], era: Era): string {
  const entries = tools.map(({ name, description, readOnly, inputSchema, outputSchema }) => {
    const annotations = readOnly === undefined ? undefined : { readOnlyHint: readOnly };
    const head = JSON.stringify({ name, description, annotations }).slice(0, -1);
    const output =
      era === 'modern' || outputSchema.isObject
        ? outputSchema.text
        : JSON.stringify(wrapSchema(outputSchema.value));
    return `${head},"inputSchema":${inputSchema.text},"outputSchema":${output}}`;
  });
  return `"tools":[${entries.join()}]`;
}
