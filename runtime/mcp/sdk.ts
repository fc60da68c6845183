import {
  createMcpHandler,
  isLegacyRequest,
  ProtocolError,
  Server,
  WebStandardStreamableHTTPServerTransport,
  type CallToolResult,
} from '@modelcontextprotocol/server';
import {
  type Backend,
  callFrom,
  introductionOf,
  type Reply,
  type Sender,
  textOf,
} from '../rpc/exchange.js';
import { rpcCodes, rpcError, type RpcMessage } from '../rpc/json-rpc.js';
import { Catalogue, catalogueMethods } from './catalogue.js';
import { unknownTool } from './methods.js';
import { capabilities } from './protocol.js';
import { callResult } from './results.js';

const forwardedHeaders = ['mcp-protocol-version', 'mcp-method', 'mcp-name'];

function sdkServer(backend: Backend, sender: Sender): Server {
  const { dispatcher, settings } = backend;
  const server = new Server(settings.identity, {
    capabilities,
    instructions: introductionOf(backend),
  });
  for (const method of catalogueMethods) {
    server.setRequestHandler(method, async ({ params = {} }) => {
      const answer = await Catalogue.of(dispatcher.tools).answer(method, params, 'modern');
      if ('members' in answer) return JSON.parse(`{${answer.members.toString()}}`);
      throw new ProtocolError(answer.error.code, answer.error.message, answer.error.data);
    });
  }
  server.setRequestHandler('tools/call', async ({ params }) => {
    const { name: tool, arguments: input = {} } = params;
    if (dispatcher.access(tool) === 'unknown') {
      const { code, message } = unknownTool(tool);
      throw new ProtocolError(code, message);
    }
    const outcome = await backend.call(callFrom(sender, tool, input));
    const result = JSON.parse(textOf(callResult(outcome, false, '{', '}'))) as CallToolResult;
    const schema = dispatcher.tools.find(({ name }) => name === tool)?.outputSchema;
    return server.projectCallToolResult(result, schema?.value);
  });
  return server;
}

async function exchange(server: Server, request: Request, parsedBody: unknown): Promise<Response> {
  if (!(await isLegacyRequest(request, parsedBody))) {
    return createMcpHandler(() => server).fetch(request, { parsedBody });
  }
  // The SDK's own route for these revisions would answer with an event stream.
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  return transport.handleRequest(request, { parsedBody });
}

/** Has the official SDK answer one request, which has already passed the front's checks. */
export async function answerWithSdk(
  backend: Backend,
  message: RpcMessage,
  sender: Sender,
): Promise<Reply> {
  // The SDK would hold a stream open, though the tools never change and nothing could be sent.
  if (message.method === 'subscriptions/listen') {
    return rpcError(404, message.id, {
      code: rpcCodes.methodNotFound,
      message: 'Method not found',
    });
  }
  const headers = new Headers({
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  });
  for (const name of forwardedHeaders) {
    const value = sender.headers[name];
    if (typeof value === 'string') headers.set(name, value);
  }
  const server = sdkServer(backend, sender);
  try {
    const request = new Request('http://localhost/mcp', { method: 'POST', headers });
    const response = await exchange(server, request, message);
    return { status: response.status, body: await response.text() };
  } finally {
    await server.close();
  }
}
