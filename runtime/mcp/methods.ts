import { randomUUID } from 'node:crypto';
import { isRecord } from '../json.js';
import {
  type Backend,
  callFrom,
  introductionOf,
  type Reply,
  type Sender,
} from '../rpc/exchange.js';
import { resultHead, rpcCodes, rpcError, rpcResult, type RequestId } from '../rpc/json-rpc.js';
import { Catalogue, catalogueMethods, type CatalogueMethod } from './catalogue.js';
import { capabilities, legacyVersions, metaKeys, modernVersion, type Era } from './protocol.js';
import { callResult } from './results.js';

export interface McpRequest {
  id: RequestId;
  method: string;
  params: Record<string, unknown>;
  era: Era;
}

const cacheHints = '"ttlMs":0,"cacheScope":"private"';

/**
 * Answers the requests of an ordinary session from prepared text, without loading the SDK.
 * Gives `undefined` for any other method, and for parameters that the SDK should judge.
 */
export function ownMethods(backend: Backend) {
  const { dispatcher, settings } = backend;
  const { identity } = settings;
  const modernMeta = JSON.stringify({ [metaKeys.serverInfo]: identity });
  const tails = { legacy: '', modern: `,"resultType":"complete","_meta":${modernMeta}` };
  const wrapped = new Set(
    dispatcher.tools.filter((tool) => !tool.outputSchema.isObject).map((tool) => tool.name),
  );

  async function callTool({ id, era }: McpRequest, tool: string, input: unknown, sender: Sender) {
    if (dispatcher.access(tool) === 'unknown') return rpcError(200, id, unknownTool(tool));
    const outcome = await backend.call(callFrom(sender, tool, input));
    const wrap = era === 'legacy' && wrapped.has(tool);
    return {
      status: 200,
      body: callResult(outcome, wrap, `${resultHead(id)}{`, `${tails[era]}}}`),
    };
  }

  /** The answers are large, so each is encoded once and only the id differs between replies. */
  async function fromCatalogue(
    { id, params, era }: McpRequest,
    method: CatalogueMethod,
  ): Promise<Reply> {
    const answer = await Catalogue.of(dispatcher.tools).answer(method, params, era);
    if ('error' in answer) return rpcError(200, id, answer.error);
    const head = `${resultHead(id)}{`;
    const tail = era === 'modern' ? `,${cacheHints}${tails.modern}}}` : '}}';
    return { status: 200, body: [head, answer.members, tail] };
  }

  function initialize({ id }: McpRequest, requested: string): Reply {
    const protocolVersion = legacyVersions.includes(requested) ? requested : legacyVersions[0];
    const instructions = introductionOf(backend);
    const result = { protocolVersion, capabilities, serverInfo: identity, instructions };
    // Nothing is stored: the id only tells apart the clients of one caller, for cancellation.
    const headers = { 'mcp-session-id': randomUUID() };
    return { ...rpcResult(id, JSON.stringify(result)), headers };
  }

  function discover({ id }: McpRequest): Reply {
    const result = JSON.stringify({
      supportedVersions: [modernVersion],
      capabilities,
      instructions: introductionOf(backend),
    });
    return rpcResult(id, `${result.slice(0, -1)},${cacheHints}${tails.modern}}`);
  }

  return (request: McpRequest, sender: Sender): Reply | Promise<Reply> | undefined => {
    const { method, params, era } = request;
    if (method === 'tools/call') {
      const { name, arguments: input = {} } = params;
      const isWellFormed = typeof name === 'string' && isRecord(input);
      return isWellFormed ? callTool(request, name, input, sender) : undefined;
    }
    const asked = catalogueMethods.find((known) => known === method);
    if (asked) {
      const mustName = era === 'modern' && asked === 'resources/read';
      const isInOrder = !mustName || sender.headers['mcp-name'] === params['uri'];
      return isInOrder ? fromCatalogue(request, asked) : undefined;
    }
    if (era === 'modern') return method === 'server/discover' ? discover(request) : undefined;
    if (method === 'ping') return rpcResult(request.id, '{}');
    const { protocolVersion } = params;
    const isHandshake = method === 'initialize' && typeof protocolVersion === 'string';
    return isHandshake ? initialize(request, protocolVersion) : undefined;
  };
}

export function unknownTool(name: string): { code: number; message: string } {
  return { code: rpcCodes.invalidParams, message: `Unknown tool: ${name.slice(0, 128)}` };
}
