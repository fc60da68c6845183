import { hintsOf } from '../advertise/hints.js';
import type { Handler, ToolDefinition } from '../definition.js';
import { isRecord } from '../json.js';
import { nearest } from '../validation/nearest.js';
import type { ServerDefinition } from './options.js';
import type { DispatchEnvironment, ListedTool } from './types.js';

/** The handlers that are served, by tool name. */
export function servedHandlers(
  { handlers }: ServerDefinition,
  mode: DispatchEnvironment['mode'],
): Map<string, Handler> {
  const files = new Map<string, string>();
  const served = new Map<string, Handler>();
  for (const [file, handler] of Object.entries(handlers)) {
    if (!isHandler(handler)) {
      throw new Error(`${file} must export the result of .implement(…) or .stub(…) by default.`);
    }
    const { name } = handler.definition;
    if (files.has(name)) throw new Error(`${files.get(name)} and ${file} both handle ${name}.`);
    files.set(name, file);
    if (!handler.isStub || mode === 'dev') served.set(name, handler);
  }
  return served;
}

function isHandler(value: unknown): boolean {
  return isRecord(value) && isRecord(value['definition']) && typeof value['run'] === 'function';
}

/** Every tool of the server by name, served or not. */
export function toolsOf({ tools, handlers }: ServerDefinition): Map<string, ToolDefinition> {
  const handled = Object.values(handlers).map((handler) => handler.definition);
  return new Map([...tools, ...handled].map((tool) => [tool.name, tool]));
}

export function listing(tool: ToolDefinition): ListedTool {
  return {
    name: tool.name,
    description: tool.description,
    hints: hintsOf(tool),
    inputSchema: tool.request.schema,
    outputSchema: tool.response.schema,
  };
}

/** Refuses a name in an option that is not among `known`, and suggests the nearest. */
export function assertKnown(kind: string, name: string, known: readonly string[]): void {
  if (known.includes(name)) return;
  const likely = nearest(name, known);
  throw new Error(`Unknown ${kind} "${name}".${likely ? ` Did you mean "${likely}"?` : ''}`);
}
