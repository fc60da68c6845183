// The tools that the MCP conformance scenarios ask for by name.
import { createToolServer, ToolError } from '../../../runtime/internal.js';
import { plainTool } from './plain-tool.js';

const text = { type: 'string' };

/** Has each kind of 2020-12 keyword that the suite looks for. */
const delivery = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  type: 'object',
  $defs: { address: { $anchor: 'addressDef', type: 'object' } },
  properties: { address: { $ref: '#/$defs/address' }, locker: text, signer: text },
  allOf: [{ anyOf: [{ required: ['address'] }, { required: ['locker'] }] }],
  if: { required: ['address'] },
  // oxlint-disable-next-line unicorn/no-thenable -- a JSON Schema keyword
  then: { required: ['signer'] },
  else: { maxProperties: 1 },
  additionalProperties: false,
};

export function createFixture() {
  const handlers = {
    text: plainTool('test_simple_text', text).implement(() => 'Some text.'),
    error: plainTool('test_error_handling', text).implement(() => {
      throw new ToolError('ALWAYS', 'This tool always fails.');
    }),
    schema: plainTool('json_schema_2020_12_tool', text, { input: delivery }).implement(
      () => 'Sent.',
    ),
  };
  const env = { PORT: '0', LOG_LEVEL: 'silent' };
  return createToolServer({ tools: [], handlers }, { mode: 'test', env });
}
