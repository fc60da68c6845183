// A stand-in for the model providers, on loopback. It keeps the tools that it is sent.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { JsonObject } from '../../../runtime/json.js';

export type ProviderName = 'Anthropic' | 'Gemini' | 'OpenAI';

export interface SentTool {
  name: string;
  description?: string;
  schema: JsonObject;
  isStrict?: boolean;
}

interface WireTool extends Partial<
  Record<'input_schema' | 'parameters' | 'parametersJsonSchema', JsonObject>
> {
  name: string;
  description?: string;
  strict?: boolean;
  function?: WireTool;
  functionDeclarations?: WireTool[];
}

const args = { buying_mode: 'wholesale' };
const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };

/** By the end of the path: the provider, and its reply that calls a tool or, without one, ends. */
const apis: Record<string, [ProviderName, (name: string | undefined) => object]> = {
  '/messages': [
    'Anthropic',
    (name) => ({
      type: 'message',
      content: [
        name ? { type: 'tool_use', id: 'a', name, input: args } : { type: 'text', text: '.' },
      ],
      stop_reason: name ? 'tool_use' : 'end_turn',
      usage,
    }),
  ],
  ':generateContent': [
    'Gemini',
    (name) => {
      const parts = [name ? { functionCall: { name, args } } : { text: '.' }];
      return { candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] };
    },
  ],
  '/responses': [
    'OpenAI',
    (name) => {
      const call = { type: 'function_call', call_id: 'a', name, arguments: JSON.stringify(args) };
      const end = {
        type: 'message',
        role: 'assistant',
        content: [{ type: 'output_text', text: '.' }],
      };
      return { id: 'r', output: [{ id: 'o', status: 'completed', ...(name ? call : end) }], usage };
    },
  ],
  '/chat/completions': [
    'OpenAI',
    (name) => {
      const call = {
        id: 'a',
        type: 'function',
        function: { name, arguments: JSON.stringify(args) },
      };
      const message = { role: 'assistant', content: '.', tool_calls: name && [call] };
      return {
        id: 'r',
        choices: [{ index: 0, message, finish_reason: name ? 'tool_calls' : 'stop' }],
      };
    },
  ],
};

/** It answers the first request with a call of `get_products`, and any other with the end. */
export async function startProvider() {
  const seen = {
    provider: undefined as ProviderName | undefined,
    tools: [] as SentTool[],
    last: '',
  };
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const path = request.url?.split('?')[0] ?? '';
      const [, api] = Object.entries(apis).find(([end]) => path.endsWith(end)) ?? [];
      if (!api) return response.writeHead(404).end();
      const isFirst = seen.provider === undefined;
      const { tools = [] } = JSON.parse(body) as { tools?: WireTool[] };
      if (isFirst) Object.assign(seen, { provider: api[0], tools: tools.flatMap(sentTools) });
      seen.last = body;
      const name = isFirst
        ? seen.tools.find((each) => each.name.endsWith('get_products'))?.name
        : undefined;
      response.setHeader('content-type', 'application/json');
      return response.end(JSON.stringify(api[1](name)));
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, seen, close: () => server.close().closeAllConnections() };
}

function sentTools(tool: WireTool): SentTool[] {
  const inner = tool.functionDeclarations ?? (tool.function && [tool.function]);
  if (inner) return inner.flatMap(sentTools);
  const schema = tool.input_schema ?? tool.parametersJsonSchema ?? tool.parameters ?? {};
  return [{ name: tool.name, description: tool.description, schema, isStrict: tool.strict }];
}
