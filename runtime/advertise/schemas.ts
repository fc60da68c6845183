import type { JsonObject } from '../json.js';
import type { WireSchema } from '../wire-schema.js';
import { bytesOf, Outline } from './outline.js';
import { wholeInput, wholeOutput } from './whole.js';

export interface ToolSchemas {
  name: string;
  inputSchema: WireSchema;
  outputSchema: WireSchema;
}

export type Side = 'input' | 'output';

/** In bytes: for one schema, for a whole list, and the share that each tool of a long list adds. */
const budgets = {
  // Hosts put the inputs in a model's context. This is about 21,000 tokens.
  input: { each: 12_000, all: 88_000, perTool: 4000 },
  output: { each: 2500, all: 45_000, perTool: 2000 },
};

/** The address of the MCP resource that holds a complete schema. */
export function schemaUri(tool: string, side: Side): string {
  return `schema://tools/${tool}/${side}.json`;
}

/** What `tools/list` shows of each tool's input or output, in the order of `tools`. */
export function advertisedSchemas(tools: readonly ToolSchemas[], side: Side): JsonObject[] {
  const { each, all, perTool } = budgets[side];
  let room = Math.max(all, perTool * tools.length);
  const outlines: Outline[] = [];
  const schemas = tools.map(({ name, inputSchema, outputSchema }) => {
    const whole = side === 'input' ? wholeInput(inputSchema) : wholeOutput(outputSchema);
    if (whole) {
      room -= Math.min(bytesOf(whole), perTool);
      return whole;
    }
    const note = `Abridged from the resource ${schemaUri(name, side)}`;
    const outline =
      side === 'input'
        ? Outline.ofArguments(inputSchema, note)
        : Outline.ofValue(outputSchema.root, outputSchema, 'reading');
    outline.schema['description'] ??= note;
    outlines.push(outline);
    return outline.schema;
  });
  Outline.grow(outlines, { each, all: room });
  return schemas;
}
