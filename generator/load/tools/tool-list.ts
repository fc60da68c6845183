import { isRecord, type Json, type JsonObject } from '../../../runtime/json.js';
import type { SourceFile } from '../files/source-files.js';

export interface ToolList {
  tools: JsonObject[];
  /** Where the array is in the file. */
  pointer: string;
  hasMorePages: boolean;
}

/** The tools of a saved MCP `tools/list`: the JSON-RPC response, its result, or the bare array. */
export function toolListIn({ value }: SourceFile): ToolList | undefined {
  const inside = (outer: unknown, key: string) =>
    isRecord(outer) ? (outer[key] as Json) : undefined;
  const result = inside(value, 'result');
  const places = {
    '': value,
    '/tools': inside(value, 'tools'),
    '/result/tools': inside(result, 'tools'),
  };
  for (const [pointer, tools] of Object.entries(places)) {
    if (!Array.isArray(tools) || !tools.every(isRecord)) continue;
    if (!tools.some((tool) => inside(tool, 'inputSchema') !== undefined)) continue;
    const hasMorePages = typeof inside(result ?? value, 'nextCursor') === 'string';
    return { tools: tools as JsonObject[], pointer, hasMorePages };
  }
  return undefined;
}
