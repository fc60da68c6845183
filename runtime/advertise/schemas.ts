import type { JsonObject } from '../json.js';
import type { Pausable } from '../slices.js';
import type { WireSchema } from '../wire-schema.js';
import { bytesOf, Draft } from './draft.js';
import { Advice, type ToolGuide } from './guide.js';
import { Outline } from './outline.js';
import { wholeInput, wholeOutput } from './whole.js';

export interface ToolSchemas {
  name: string;
  description?: string;
  guide?: ToolGuide;
  hints?: { readOnly: boolean };
  inputSchema: WireSchema;
  outputSchema: WireSchema;
}

export type Side = 'input' | 'output';

/** In bytes: for one schema, for a whole list, and the share that each tool of a long list adds. */
const budgets = {
  // Hosts put the inputs in a model's context. With the descriptions, this is about 17,500 tokens.
  input: { each: 16_000, all: 70_200, perTool: 2700 },
  output: { each: 2500, all: 45_000, perTool: 1800 },
};

/** The address of the MCP resource that holds a complete schema. */
export function schemaUri(tool: string, side: Side): string {
  return `schema://tools/${tool}/${side}.json`;
}

/** What `tools/list` shows of each tool's input or output, in the order of `tools`. */
export function* advertisedSchemas(
  tools: readonly ToolSchemas[],
  side: Side,
): Pausable<JsonObject[]> {
  const { each, all, perTool } = budgets[side];
  let room = Math.max(all, perTool * tools.length);
  const drafts: Draft[] = [];
  const shown = new Set<unknown>();
  const schemas: JsonObject[] = [];
  for (const { name, description = '', guide, hints, inputSchema, outputSchema } of tools) {
    yield;
    const advice = new Advice(guide);
    if (side === 'input') room -= bytesOf(description);
    const whole =
      side === 'input' ? advice.isEmpty && wholeInput(inputSchema) : wholeOutput(outputSchema);
    if (whole) {
      room -= Math.min(bytesOf(whole), perTool);
      schemas.push(whole);
      continue;
    }
    const note = `Abridged from the resource ${schemaUri(name, side)}`;
    const forWriting = { isForWriting: true, isRead: hints?.readOnly, shown, advice };
    const draft =
      side === 'input'
        ? new Outline(forWriting).ofArguments(inputSchema.root, note)
        : new Outline({ isForWriting: false }).ofValue(outputSchema.root);
    draft.schema['description'] ??= note;
    drafts.push(draft);
    schemas.push(draft.schema);
  }
  yield* Draft.grow(drafts, { each, all: room });
  return schemas;
}
